import { type BytesOrString, INTERNAL, named } from '../shared/checks/arguments.ts';
import {
  keyFrom,
  keyFromBytes,
  keyFromText,
  PublicKey,
  readSecretKey,
  SecretKey,
} from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { type LinkableGlue, type LinkableInstance, loader } from './module.ts';
import { scopeBytes } from './scope.ts';

export const makePublicKey = (wasm: LinkableInstance, bytes: Uint8Array): MemberPublicKey =>
  new MemberPublicKey(INTERNAL, wasm, bytes);

const makeKey = (wasm: LinkableInstance, bytes: Uint8Array): MemberKey =>
  new MemberKey(INTERNAL, wasm, bytes);

/** A member's public key, which rings list. It verifies nothing by itself. */
export class MemberPublicKey extends PublicKey<LinkableGlue, 'linkable'> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<MemberPublicKey> {
    return keyFromBytes(loader, bytes, makePublicKey);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<MemberPublicKey> {
    return keyFromText(loader, 'public', text, makePublicKey);
  }
}

/** A member's secret key. It serves every ring that its public key is in. Whoever has it can find all its tags. */
export class MemberKey extends SecretKey<LinkableGlue> {
  /** What a ring lists. */
  readonly publicKey: MemberPublicKey;
  /** The scheme that the key belongs to. */
  readonly scheme: 'linkable';

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: LinkableInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey<Uint8Array>(guard, wasm, bytes);
    super('MemberKey', wasm, bytes);
    this.publicKey = makePublicKey(wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. There is one scheme, so there are no options. */
  static async generate(options: Record<string, never> = {}): Promise<MemberKey> {
    named('MemberKey.generate()', options, []);
    return keyFrom(loader, (exports) => withRandomness((seed) => exports.generate(seed)), makeKey);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<MemberKey> {
    return keyFromBytes(loader, bytes, makeKey);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<MemberKey> {
    return keyFromText(loader, 'secret', text, makeKey);
  }

  /** The tag that all its signatures have in `scope`, in any ring: 64 lower-case hexadecimal digits. */
  tag(options: { scope: BytesOrString }): string {
    const scope = scopeBytes(named('tag()', options, ['scope']).scope);
    return this.call((exports, key) => exports.tag(key, scope));
  }
}
