import { type BytesOrString, candidate, INTERNAL, named } from '../shared/checks/arguments.ts';
import { keyFromBytes, keyFromText } from '../shared/keys/keys.ts';
import { keyFromRaw, StandardPublicKey } from '../shared/keys/raw-keys.ts';
import { absorb, messageBytes } from '../shared/modules/hasher.ts';
import { loader, type MayoGlue, type MayoInstance } from './module.ts';
import type { MayoScheme, RawKey } from './schemes.ts';

const make = (wasm: MayoInstance, bytes: Uint8Array): VerifyingKey => new VerifyingKey(INTERNAL, wasm, bytes);

/** A MAYO public key. */
export class VerifyingKey extends StandardPublicKey<MayoGlue, MayoScheme> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return keyFromText(loader, 'public', text, make);
  }

  /** Reads the standard public key. */
  static fromRaw(raw: RawKey): Promise<VerifyingKey> {
    return keyFromRaw(loader, 'public', raw, make);
  }

  /** Whether this key signed `message`. */
  verify(options: { signature: Uint8Array; message: BytesOrString }): boolean {
    const signature = candidate('signature', named('verify()', options, ['signature', 'message']).signature);
    const saved = absorb(this.wasm, messageBytes('message', options.message));
    return this.call((exports, key) => exports.verify(key, saved, signature));
  }
}
