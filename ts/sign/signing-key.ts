import { INTERNAL, named, string } from '../runtime/arguments.ts';
import { keyFrom, keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../runtime/keys.ts';
import { withRandomness } from '../runtime/secret.ts';
import { loader, type SignGlue, type SignInstance } from './module.ts';
import { type SignOptions, signArguments } from './options.ts';
import { VerifyingKey } from './verifying-key.ts';

const make = (wasm: SignInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A secret key. It serves every profile, and every ring that its public key is in. */
export class SigningKey extends SecretKey<SignGlue> {
  readonly publicKey: VerifyingKey;
  readonly scheme: 'am1';

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: SignInstance, bytes: Uint8Array) {
    const reply = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, reply.bytes(0));
    this.publicKey = new VerifyingKey(INTERNAL, wasm, reply.bytes(1));
    this.scheme = this.publicKey.scheme;
  }

  static async generate(options: { scheme?: 'am1' | undefined } = {}): Promise<SigningKey> {
    const { scheme = 'am1' } = named('SigningKey.generate()', options, ['scheme']);
    string('scheme', scheme);
    return keyFrom(loader, (exports) => withRandomness((seed) => exports.generate(scheme, seed)), make);
  }

  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return keyFromBytes(loader, bytes, make);
  }

  static fromText(text: string): Promise<SigningKey> {
    return keyFromText(loader, 'secret', text, make);
  }

  sign(options: SignOptions): Uint8Array<ArrayBuffer> {
    const signed = signArguments(this.wasm, named('sign()', options, ['message', 'context', 'profile']));
    const noRing = new Uint8Array();
    return this.call((exports, key) =>
      withRandomness((seed) => exports.sign(key, noRing, ...signed, seed)),
    ).bytes();
  }
}
