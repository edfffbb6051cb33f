import { type BytesOrString, encoding, INTERNAL, input, named } from '../shared/checks/arguments.ts';
import { generateSigningKey } from '../shared/keys/generate.ts';
import { keyFromBytes, keyFromText, readSecretKey } from '../shared/keys/keys.ts';
import { keyFromRaw, StandardSecretKey } from '../shared/keys/raw-keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { loader, type PicnicGlue, type PicnicInstance } from './module.ts';
import type { PicnicScheme, RawKey } from './schemes.ts';
import { VerifyingKey } from './verifying-key.ts';

/** Enough for LowMC's key and plaintext, or to hedge a signature, at any level. */
const RANDOM_BYTES = 64;

const make = (wasm: PicnicInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A Picnic secret key. */
export class SigningKey extends StandardSecretKey<PicnicGlue> {
  /** What verifiers need. */
  readonly publicKey: VerifyingKey;
  /** The scheme that the key belongs to. */
  readonly scheme: PicnicScheme;

  /** Private: use `generate()`, `fromBytes()`, `fromText()` or `fromRaw()`. */
  constructor(guard: typeof INTERNAL, wasm: PicnicInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, bytes);
    this.publicKey = new VerifyingKey(INTERNAL, wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. The default scheme is `picnic-l1-fs`. */
  static generate(options: { scheme?: PicnicScheme | undefined } = {}): Promise<SigningKey> {
    return generateSigningKey(loader, options, make, {
      defaultScheme: 'picnic-l1-fs',
      randomBytes: RANDOM_BYTES,
    });
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return keyFromText(loader, 'secret', text, make);
  }

  /** Reads the standard secret key. */
  static fromRaw(raw: RawKey): Promise<SigningKey> {
    return keyFromRaw(loader, 'secret', raw, make);
  }

  /**
   * A standard signature, hedged with fresh randomness. It hashes `message` twice, so that is limited to 1 MiB. Give a
   * `randomizer` only to reproduce known answers: an empty one gives the standard's deterministic bytes.
   */
  sign(options: { message: BytesOrString; randomizer?: Uint8Array | undefined }): Uint8Array<ArrayBuffer> {
    const { randomizer } = named('sign()', options, ['message', 'randomizer']);
    const message = input('message', options.message);
    const chosen = randomizer === undefined ? undefined : encoding('randomizer', randomizer);
    return this.call((exports, key) =>
      chosen
        ? exports.sign(key, message, chosen)
        : withRandomness((fresh) => exports.sign(key, message, fresh), RANDOM_BYTES),
    );
  }
}
