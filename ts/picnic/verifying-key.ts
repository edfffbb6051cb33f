import { type BytesOrString, candidate, INTERNAL, input, named } from '../shared/checks/arguments.ts';
import { keyFromBytes, keyFromText } from '../shared/keys/keys.ts';
import { keyFromRaw, StandardPublicKey } from '../shared/keys/raw-keys.ts';
import { loader, type PicnicGlue, type PicnicInstance } from './module.ts';
import type { PicnicScheme, RawKey } from './schemes.ts';

const make = (wasm: PicnicInstance, bytes: Uint8Array): VerifyingKey =>
  new VerifyingKey(INTERNAL, wasm, bytes);

/** A Picnic public key. */
export class VerifyingKey extends StandardPublicKey<PicnicGlue, PicnicScheme> {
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

  /** Whether this key signed `message`, which is limited to 1 MiB. */
  verify(options: { signature: Uint8Array; message: BytesOrString }): boolean {
    const signature = candidate('signature', named('verify()', options, ['signature', 'message']).signature);
    const message = input('message', options.message);
    return this.call((exports, key) => exports.verify(key, message, signature));
  }
}
