import { type BytesOrString, encoding, INTERNAL, named } from '../shared/checks/arguments.ts';
import { generateSigningKey } from '../shared/keys/generate.ts';
import { keyFromBytes, keyFromText, readSecretKey } from '../shared/keys/keys.ts';
import { keyFromRaw, StandardSecretKey } from '../shared/keys/raw-keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { absorb, messageBytes } from '../shared/modules/hasher.ts';
import { loader, type MayoGlue, type MayoInstance } from './module.ts';
import { type MayoScheme, RANDOM_BYTES, type RawKey } from './schemes.ts';
import { VerifyingKey } from './verifying-key.ts';

const make = (wasm: MayoInstance, bytes: Uint8Array): SigningKey => new SigningKey(INTERNAL, wasm, bytes);

/** A MAYO secret key. */
export class SigningKey extends StandardSecretKey<MayoGlue> {
  /** What verifiers need. */
  readonly publicKey: VerifyingKey;
  /** The scheme that the key belongs to. */
  readonly scheme: MayoScheme;

  /** Private: use `generate()`, `fromBytes()`, `fromText()` or `fromRaw()`. */
  constructor(guard: typeof INTERNAL, wasm: MayoInstance, bytes: Uint8Array) {
    const publicKey = readSecretKey(guard, wasm, bytes);
    super('SigningKey', wasm, bytes);
    this.publicKey = new VerifyingKey(INTERNAL, wasm, publicKey);
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. The default scheme is `mayo1`. */
  static generate(options: { scheme?: MayoScheme | undefined } = {}): Promise<SigningKey> {
    return generateSigningKey(loader, options, make, { defaultScheme: 'mayo1', randomBytes: RANDOM_BYTES });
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

  /** The standard signature. Give a `randomizer`, as long as the raw key, only to reproduce known answers. */
  sign(options: { message: BytesOrString; randomizer?: Uint8Array | undefined }): Uint8Array<ArrayBuffer> {
    const { message, randomizer } = named('sign()', options, ['message', 'randomizer']);
    const chosen = randomizer === undefined ? undefined : encoding('randomizer', randomizer);
    const saved = absorb(this.wasm, messageBytes('message', message));
    return this.call((exports, key) =>
      chosen
        ? exports.sign(key, saved, chosen, true)
        : withRandomness((fresh) => exports.sign(key, saved, fresh, false), RANDOM_BYTES),
    );
  }
}
