import { INTERNAL, named } from '../runtime/arguments.ts';
import { generateSigningKey } from '../runtime/generate.ts';
import { keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../runtime/keys.ts';
import { withRandomness } from '../runtime/secret.ts';
import { loader, type SignGlue, type SignInstance } from './module.ts';
import { type SignOptions, signArguments } from './options.ts';
import { VerifyingKey } from './verifying-key.ts';

const make = (wasm: SignInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A secret key. It serves every profile, and every ring that its public key is in. */
export class SigningKey extends SecretKey<SignGlue> {
  /** What verifiers and rings need. */
  readonly publicKey: VerifyingKey;
  /** Always `am1`. */
  readonly scheme: 'am1';

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: SignInstance, bytes: Uint8Array) {
    const reply = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, reply.bytes(0));
    this.publicKey = new VerifyingKey(INTERNAL, wasm, reply.bytes(1));
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. The only scheme is `am1`, for alternating moduli at level 1. */
  static generate(options: { scheme?: 'am1' | undefined } = {}): Promise<SigningKey> {
    return generateSigningKey(loader, options, make, { defaultScheme: 'am1' });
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
    return this.call((exports, key) =>
      withRandomness((seed) => exports.sign(key, noRing, ...signed, seed)),
    ).bytes();
  }
}
