import { checkInternal, type INTERNAL, invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { proxyError } from '../shared/checks/opaque.ts';
import { SecretBytes, SecretHolder } from '../shared/keys/secret.ts';

const unspent = /* @__PURE__ */ new WeakMap<Correlations, { session: object; secret: SecretBytes }>();

/** One party's preprocessing for one call. It has no byte form, since a second use would reveal inputs. */
export class Correlations extends SecretHolder {
  /** The evaluations that it pays for. */
  readonly count: number;

  /** Private: use a session's `preprocess()`. */
  constructor(guard: typeof INTERNAL, session: object, count: number, bytes: Uint8Array) {
    checkInternal(guard, "a session's preprocess()");
    const secret = new SecretBytes(bytes);
    super('Correlations', () => {
      unspent.delete(this);
      secret.wipe();
    });
    this.count = count;
    Object.freeze(this);
    unspent.set(this, { session, secret });
  }
}

/** Their bytes, if this `session` may spend them. Disposing of them marks them as spent. */
export function unspentBytes(correlations: unknown, session: object): Uint8Array {
  if (!(correlations instanceof Correlations) || proxyError(correlations))
    throw invalid('correlations', 'what preprocess() gave', correlations);
  const entry = unspent.get(correlations);
  if (!entry)
    throw new PqveilError('already-used', 'These correlations were used or disposed of. Preprocess again.');
  if (entry.session === session) return entry.secret.bytes;
  throw new PqveilError('wrong-session', 'These correlations belong to another session.');
}
