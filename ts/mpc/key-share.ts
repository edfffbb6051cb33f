import { INTERNAL, invalid, named } from '../shared/checks/arguments.ts';
import { keyFrom, keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { loader, type MpcGlue, type MpcInstance } from './module.ts';
import { descriptionOf, WeakPrf } from './prf.ts';

const make = (wasm: MpcInstance, bytes: Uint8Array): KeyShare => new KeyShare(INTERNAL, wasm, bytes);

/** A copy of a share's encoding, which the caller wipes. */
export function keyBytes(key: KeyShare): Uint8Array {
  if (key instanceof KeyShare) return key.toBytes();
  throw invalid('A key', 'a KeyShare', key);
}

/** One party's share of a key, or an OPRF's whole key. Each party makes its own, so the key never exists. */
export class KeyShare extends SecretKey<MpcGlue> {
  /** The one function that it serves. */
  readonly prf: WeakPrf;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: MpcInstance, bytes: Uint8Array) {
    const facts = readSecretKey(guard, wasm, bytes);
    super('KeyShare', wasm, bytes);
    this.prf = new WeakPrf(INTERNAL, wasm, facts);
  }

  /** Makes a share, or an OPRF's key, for one function. */
  static async generate(options: { prf: WeakPrf }): Promise<KeyShare> {
    const { encoded } = descriptionOf(named('KeyShare.generate()', options, ['prf']).prf);
    return keyFrom(loader, (exports) => withRandomness((seed) => exports.generate(encoded, seed)), make);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<KeyShare> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<KeyShare> {
    return keyFromText(loader, 'secret', text, make);
  }
}
