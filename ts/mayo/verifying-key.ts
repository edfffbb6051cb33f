import { type BytesOrString, candidate, INTERNAL, named } from '../runtime/arguments.ts';
import { absorb, messageBytes } from '../runtime/hasher.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../runtime/keys.ts';
import { loader, type MayoGlue, type MayoInstance } from './module.ts';
import { keyFromRaw, type MayoScheme, type RawKey } from './raw-key.ts';

const make = (wasm: MayoInstance, bytes: Uint8Array): VerifyingKey => new VerifyingKey(INTERNAL, wasm, bytes);

/** A MAYO public key. */
export class VerifyingKey extends PublicKey<MayoGlue, MayoScheme> {
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return keyFromBytes(loader, bytes, make);
  }

  static fromText(text: string): Promise<VerifyingKey> {
    return keyFromText(loader, 'public', text, make);
  }

  static fromRaw(raw: RawKey): Promise<VerifyingKey> {
    return keyFromRaw('public', raw, make);
  }

  verify(options: { signature: Uint8Array; message: BytesOrString }): boolean {
    const signature = candidate('signature', named('verify()', options, ['signature', 'message']).signature);
    const saved = absorb(this.wasm, messageBytes('message', options.message));
    return this.call((exports, key) => exports.verify(key, saved, signature)).flag();
  }

  /** The standard public key. */
  toRaw(): Uint8Array<ArrayBuffer> {
    return this.call((exports, key) => exports.key_to_raw(false, key)).bytes();
  }
}
