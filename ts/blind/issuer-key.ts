import { checkInternal, encoding, INTERNAL, named, string } from '../runtime/arguments.ts';
import { SecretBytes, SecretHolder, withCopy, withRandomness } from '../runtime/secret.ts';
import { type BlindScheme, IssuerPublicKey } from './issuer-public-key.ts';
import { type BlindInstance, loader } from './module.ts';

/** An issuer's secret key. */
export class IssuerKey extends SecretHolder {
  readonly publicKey: IssuerPublicKey;
  readonly scheme: BlindScheme;
  readonly #wasm: BlindInstance;
  readonly #key: SecretBytes;

  private constructor(guard: typeof INTERNAL, wasm: BlindInstance, bytes: Uint8Array) {
    checkInternal(guard, 'IssuerKey.generate(), fromBytes() or fromText()');
    const reply = wasm.call((exports) => exports.read_secret_key(bytes));
    const key = new SecretBytes(reply.bytes(0));
    super('IssuerKey', () => key.wipe((bytes) => wasm.call((exports) => exports.forget_secret_key(bytes))));
    this.#wasm = wasm;
    this.#key = key;
    this.publicKey = new IssuerPublicKey(INTERNAL, wasm, reply.bytes(1));
    this.scheme = this.publicKey.scheme;
  }

  /** Makes a key. It fixes the scheme of everything that is issued under it; the default is `mayo1-fast`. */
  static async generate(options: { scheme?: BlindScheme | undefined } = {}): Promise<IssuerKey> {
    const { scheme = 'mayo1-fast' } = named('IssuerKey.generate()', options, ['scheme']);
    const name = string('scheme', scheme);
    const wasm = await loader.load();
    const key = withRandomness((randomness) => wasm.call((exports) => exports.generate(name, randomness)));
    return key.consume((bytes) => new IssuerKey(INTERNAL, wasm, bytes));
  }

  static async fromBytes(bytes: Uint8Array): Promise<IssuerKey> {
    return withCopy(
      encoding('The key', bytes),
      async (copy) => new IssuerKey(INTERNAL, await loader.load(), copy),
    );
  }

  static async fromText(text: string): Promise<IssuerKey> {
    string('The key', text);
    const wasm = await loader.load();
    const key = wasm.call((exports) => exports.key_from_text(true, text));
    return key.consume((bytes) => new IssuerKey(INTERNAL, wasm, bytes));
  }

  /** Answers a holder's request. Each request that is answered is worth one token, so decide first who may ask. */
  issue(request: Uint8Array, options: Record<string, never> = {}): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    named('issue()', options, []);
    const bytes = encoding('request', request);
    return withRandomness((randomness) =>
      this.#wasm.call((exports) => exports.issue(this.#key.bytes, bytes, randomness)).bytes(),
    );
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#key.bytes.slice();
  }

  /** One line that says what it is, with a checksum. It is as secret as the key. */
  toText(): string {
    this.checkNotDisposed();
    return this.#wasm.call((exports) => exports.key_to_text(true, this.#key.bytes)).text();
  }
}
