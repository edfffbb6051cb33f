import { checkInternal, INTERNAL, invalid, string } from '../shared/checks/arguments.ts';
import { keyFrom, keyFromBytes } from '../shared/keys/keys.ts';
import { SecretBytes, SecretHolder, wiping, withRandomness } from '../shared/keys/secret.ts';
import { type CredentialInstance, loader } from './module.ts';

const make = (wasm: CredentialInstance, bytes: Uint8Array): HolderSecret =>
  new HolderSecret(INTERNAL, wasm, bytes);

/** What a holder's id, pseudonyms and rate tags come from. Keep one for each issuer, across renewals and its new keys. */
export class HolderSecret extends SecretHolder {
  readonly #wasm: CredentialInstance;
  readonly #secret: SecretBytes;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: CredentialInstance, bytes: Uint8Array) {
    checkInternal(guard, 'generate(), fromBytes() or fromText()');
    wasm.call((exports) => exports.read_secret(bytes));
    const secret = new SecretBytes(bytes.slice());
    super('HolderSecret', () => secret.wipe());
    this.#wasm = wasm;
    this.#secret = secret;
  }

  /** Makes a secret, which serves no issuer yet. */
  static generate(): Promise<HolderSecret> {
    return keyFrom(loader, (exports) => withRandomness((seed) => exports.generate_secret(seed)), make);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<HolderSecret> {
    return keyFromBytes(loader, bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static async fromText(text: string): Promise<HolderSecret> {
    string('The secret', text);
    return keyFrom(loader, (exports) => exports.secret_from_text(text), make);
  }

  /** @internal Ties `secret` to the issuer with this `name`, unless it serves another. */
  static tie(_guard: typeof INTERNAL, secret: HolderSecret, name: string): void {
    secret.#secret.replace(secret.#wasm.call((exports) => exports.bind_secret(secret.#secret.bytes, name)));
  }

  /** The name of the one issuer that it serves, from its first request on. */
  get issuer(): string | undefined {
    this.checkNotDisposed();
    return this.#wasm.call((exports) => exports.read_secret(this.#secret.bytes)) || undefined;
  }

  /** Its encoding: a copy of the secret, and yours to wipe. Store it before the first request is sent. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#secret.bytes.slice();
  }

  /** One line that says what it is, with a checksum. It is as secret as the bytes. */
  toText(): string {
    this.checkNotDisposed();
    return this.#wasm.call((exports) => exports.secret_to_text(this.#secret.bytes));
  }
}

/** Runs `use` on a secret's bytes. Only if that succeeds does the secret serve `issuer` from then on. */
export function withSecret<T>(secret: unknown, issuer: string, use: (bytes: Uint8Array) => T): T {
  if (!(secret instanceof HolderSecret)) throw invalid('secret', 'a HolderSecret', secret);
  const result = wiping(secret.toBytes(), use);
  HolderSecret.tie(INTERNAL, secret, issuer);
  return result;
}
