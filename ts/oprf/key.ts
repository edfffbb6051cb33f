import {
  type BytesOrString,
  count,
  INTERNAL,
  input,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { keyFrom, keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../shared/keys/keys.ts';
import { wiping, withRandomness } from '../shared/keys/secret.ts';
import { joinList } from '../shared/modules/list.ts';
import { checkInputs, modeName, type OprfMode, outputsOf, pieces } from './inputs.ts';
import { message } from './messages.ts';
import { loader, type OprfGlue, type OprfInstance } from './module.ts';
import { OprfPublicKey } from './public-key.ts';
import { OprfServerSession } from './server-session.ts';

/** How many inputs are in the module at a time. */
const PIECE = 1024;

const make = (wasm: OprfInstance, bytes: Uint8Array): OprfKey => new OprfKey(INTERNAL, wasm, bytes);

/** A server's key. It belongs to one mode. */
export class OprfKey extends SecretKey<OprfGlue> {
  /** Clients must use the same one. */
  readonly mode: OprfMode;
  /** A public name for the key, in hexadecimal. In `gold` it is that of `publicKey`. */
  readonly keyId: string;
  #publicKey: OprfPublicKey | undefined;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: OprfInstance, bytes: Uint8Array) {
    const { mode, keyId } = readSecretKey(guard, wasm, bytes);
    super('OprfKey', wasm, bytes);
    this.mode = mode as OprfMode;
    this.keyId = keyId;
  }

  /** Makes a key. The default mode is `aes`. */
  static async generate(options: { mode?: OprfMode | undefined } = {}): Promise<OprfKey> {
    const mode = modeName(named('OprfKey.generate()', options, ['mode']).mode);
    return keyFrom(loader, (exports) => withRandomness((seed) => exports.generate(mode, seed)), make);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<OprfKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<OprfKey> {
    return keyFromText(loader, 'secret', text, make);
  }

  /** What clients check its answers against. Reading it throws unless the mode is `gold`. */
  get publicKey(): OprfPublicKey {
    this.#publicKey ??= new OprfPublicKey(
      INTERNAL,
      this.wasm,
      this.call((exports, key) => exports.public_key_of(key)),
    );
    return this.#publicKey;
  }

  /** An account's own key, in the same mode and with its own public key. It reveals nothing of this key or of another account's. */
  derive(account: BytesOrString): OprfKey {
    const name = input('account', account);
    return wiping(
      this.call((exports, key) => exports.derive(key, name)),
      (bytes) => make(this.wasm, bytes),
    );
  }

  /** The 32 bytes that a client gets for this input. */
  evaluate(
    input: BytesOrString,
    options: { context?: BytesOrString | undefined } = {},
  ): Uint8Array<ArrayBuffer> {
    return this.evaluateBatch(
      [input],
      named('evaluate()', options, ['context']),
    )[0] as Uint8Array<ArrayBuffer>;
  }

  /** The same for up to 2,000,000 inputs, in their order, and much faster for each. */
  evaluateBatch(
    inputs: readonly BytesOrString[],
    options: { context?: BytesOrString | undefined } = {},
  ): Uint8Array<ArrayBuffer>[] {
    this.checkNotDisposed();
    const context = optionalInput('context', named('evaluateBatch()', options, ['context']).context);
    const evaluate = (list: Uint8Array) =>
      outputsOf(this.call((exports, key) => exports.evaluate(key, context, list)));
    return Array.from(pieces(checkInputs(inputs), PIECE), (piece) =>
      wiping(joinList(piece), evaluate),
    ).flat();
  }

  /** Answers a one-shot query. Each input in it is one guess for an attacker, so limit their rate. */
  respond(request: Uint8Array): Uint8Array<ArrayBuffer> {
    const bytes = message('request', request);
    return this.call((exports, key) => withHedgedRandomness((seed) => exports.respond(key, bytes, seed)));
  }

  /** Answers an `OprfSession`'s request. `maxBatch` lowers the mode's limit on a batch; the client learns it. */
  accept(request: Uint8Array, options: { maxBatch?: number | undefined } = {}): OprfServerSession {
    const { maxBatch = 2 ** 31 } = named('accept()', options, ['maxBatch']);
    const [bytes, limit] = [message('request', request), Math.min(count('maxBatch', maxBatch), 2 ** 31)];
    const accepted = this.call((exports, key) =>
      withHedgedRandomness((seed) => exports.accept_session(key, bytes, limit, seed)),
    );
    return new OprfServerSession(INTERNAL, this.wasm, this.mode, this.toBytes(), accepted);
  }
}
