import { type BytesOrString, INTERNAL, named, optionalInput } from '../shared/checks/arguments.ts';
import { generateSigningKey } from '../shared/keys/generate.ts';
import { keyFromBytes, keyFromText, readSecretKey, SecretKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { absorb, messageBytes } from '../shared/modules/hasher.ts';
import { type KkwGlue, type KkwInstance, loader } from './module.ts';
import type { KkwScheme } from './schemes.ts';
import { VerifyingKey } from './verifying-key.ts';

const make = (wasm: KkwInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A secret key of the experimental KKW signatures. */
export class SigningKey extends SecretKey<KkwGlue> {
  /** What verifiers need. */
  readonly publicKey: VerifyingKey;
  /** The scheme that the key belongs to. */
  readonly scheme: KkwScheme;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: KkwInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, bytes);
    this.publicKey = new VerifyingKey(INTERNAL, wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. The default scheme is `kkw1-fast`. */
  static generate(options: { scheme?: KkwScheme | undefined } = {}): Promise<SigningKey> {
    return generateSigningKey(loader, options, make, { defaultScheme: 'kkw1-fast' });
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return keyFromText(loader, 'secret', text, make);
  }

  /** A signature that verifies under no other `context`. */
  sign(options: { message: BytesOrString; context?: BytesOrString | undefined }): Uint8Array<ArrayBuffer> {
    const context = optionalInput('context', named('sign()', options, ['message', 'context']).context);
    const saved = absorb(this.wasm, messageBytes('message', options.message));
    return this.call((exports, key) => withRandomness((fresh) => exports.sign(key, saved, context, fresh)));
  }
}
