import { INTERNAL } from '../shared/checks/arguments.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../shared/keys/keys.ts';
import { loader, type SignGlue, type SignInstance } from './module.ts';
import { type SignScheme, type VerifyOptions, verifyArguments } from './options.ts';

const make = (wasm: SignInstance, bytes: Uint8Array): VerifyingKey => new VerifyingKey(INTERNAL, wasm, bytes);

/** A public key. */
export class VerifyingKey extends PublicKey<SignGlue, SignScheme> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return keyFromText(loader, 'public', text, make);
  }

  /** Whether this key signed `message` under `context`. The signature says which profile it has. */
  verify(options: VerifyOptions): boolean {
    const signed = verifyArguments(this.wasm, options);
    return this.call((exports, key) => exports.verify(key, ...signed));
  }
}
