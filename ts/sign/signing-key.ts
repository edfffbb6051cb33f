import { INTERNAL, named } from '../shared/checks/arguments.ts';
import { generateSigningKey } from '../shared/keys/generate.ts';
import { keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { loader, type SignGlue, type SignInstance } from './module.ts';
import { type SignOptions, type SignScheme, signArguments } from './options.ts';
import { VerifyingKey } from './verifying-key.ts';

const make = (wasm: SignInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A secret key. It serves every profile, and every ring that its public key is in. */
export class SigningKey extends SecretKey<SignGlue> {
  /** What verifiers and rings need. */
  readonly publicKey: VerifyingKey;
  /** The scheme that the key belongs to. */
  readonly scheme: SignScheme;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: SignInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, bytes);
    this.publicKey = new VerifyingKey(INTERNAL, wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. The default is `am2`. `am1` is weaker, and only for joining a ring of `am1` keys. */
  static generate(options: { scheme?: SignScheme | undefined } = {}): Promise<SigningKey> {
    return generateSigningKey(loader, options, make, { defaultScheme: 'am2' });
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return keyFromText(loader, 'secret', text, make);
  }

  /** A fresh signature, which verifies under no other `context`. */
  sign(options: SignOptions): Uint8Array<ArrayBuffer> {
    const signed = signArguments(this.wasm, named('sign()', options, ['message', 'context', 'profile']));
    const noRing = new Uint8Array();
    return this.call((exports, key) => withRandomness((seed) => exports.sign(key, noRing, ...signed, seed)));
  }
}
