/** What all keys share: their byte and text forms, and how they reach their module. */

import { checkInternal, encoding, type INTERNAL, string } from '../checks/arguments.ts';
import { makeOpaque } from '../checks/opaque.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Loader } from '../modules/loader.ts';
import type { Reply } from '../modules/reply.ts';
import { SecretBytes, SecretHolder, wiping, withCopy } from './secret.ts';

/** The exports that turn keys into text and back. */
export interface KeyTextGlue extends Glue {
  key_to_text(isSecret: boolean, key: Uint8Array): Reply<string>;
  key_from_text(isSecret: boolean, text: string): Reply<Uint8Array>;
}

/** The exports of a module that has secret keys. `Facts` is what is public about one. */
export interface KeyGlue<Facts = unknown> extends KeyTextGlue {
  read_secret_key(key: Uint8Array): Reply<Facts>;
  forget_secret_key(key: Uint8Array): Reply<undefined>;
}

export interface PublicKeyGlue extends KeyTextGlue {
  read_public_key(key: Uint8Array): Reply<{ scheme: string; keyId: string }>;
}

/** Makes a key from its encoding, which is wiped afterwards. */
export type MakeKey<G extends Glue, K> = (wasm: Instance<G>, bytes: Uint8Array) => K;

export async function keyFromBytes<G extends Glue, K>(
  loader: Loader<G>,
  bytes: Uint8Array,
  make: MakeKey<G, K>,
): Promise<K> {
  return withCopy(encoding('The key', bytes), async (copy) => make(await loader.load(), copy));
}

/** Makes a key from the encoding that an export returns. */
export async function keyFrom<G extends Glue, K>(
  loader: Loader<G>,
  encode: (exports: G) => Reply<Uint8Array>,
  make: MakeKey<G, K>,
): Promise<K> {
  const wasm = await loader.load();
  return wiping(wasm.call(encode), (bytes) => make(wasm, bytes));
}

export async function keyFromText<G extends KeyTextGlue, K>(
  loader: Loader<G>,
  kind: 'secret' | 'public',
  text: string,
  make: MakeKey<G, K>,
): Promise<K> {
  string('The key', text);
  return keyFrom(loader, (exports) => exports.key_from_text(kind === 'secret', text), make);
}

const REMEDY = 'generate(), fromBytes() or fromText()';

export abstract class PublicKey<G extends PublicKeyGlue, Scheme extends string> {
  /** The scheme that the key belongs to. */
  readonly scheme: Scheme;
  /** The SHA-256 of `toBytes()`, in hexadecimal. */
  readonly keyId: string;
  readonly #wasm: Instance<G>;
  readonly #key: Uint8Array;

  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: Instance<G>, bytes: Uint8Array) {
    checkInternal(guard, REMEDY);
    makeOpaque(this, 'PublicKey');
    const { scheme, keyId } = wasm.call((exports) => exports.read_public_key(bytes));
    this.scheme = scheme as Scheme;
    this.keyId = keyId;
    this.#wasm = wasm;
    this.#key = bytes.slice();
  }

  protected get wasm(): Instance<G> {
    return this.#wasm;
  }

  protected call<T>(invoke: (exports: G, key: Uint8Array) => Reply<T>): T {
    return this.#wasm.call((exports) => invoke(exports, this.#key));
  }

  /** Its encoding, which names its scheme. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#key.slice();
  }

  /** One line that says what it is, with a checksum. */
  toText(): string {
    return this.call((exports, key) => exports.key_to_text(false, key));
  }

  /** Its text, which `JSON.stringify()` writes and `fromText()` reads. */
  toJSON(): string {
    return this.toText();
  }
}

export abstract class SecretKey<G extends KeyGlue> extends SecretHolder {
  readonly #wasm: Instance<G>;
  readonly #key: SecretBytes;

  /** It keeps a copy of `key`, which {@link readSecretKey} has checked. */
  protected constructor(name: string, wasm: Instance<G>, key: Uint8Array) {
    const secret = new SecretBytes(new Uint8Array(key));
    super(name, () => secret.wipe((bytes) => wasm.call((exports) => exports.forget_secret_key(bytes))));
    this.#wasm = wasm;
    this.#key = secret;
  }

  protected get wasm(): Instance<G> {
    this.checkNotDisposed();
    return this.#wasm;
  }

  protected call<T>(invoke: (exports: G, key: Uint8Array) => Reply<T>): T {
    return this.wasm.call((exports) => invoke(exports, this.#key.bytes));
  }

  /** Its encoding: a copy of the secret, and yours to wipe. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#key.bytes.slice();
  }

  /** One line that says what it is, with a checksum. It is as secret as the key. */
  toText(): string {
    return this.call((exports, key) => exports.key_to_text(true, key));
  }
}

/** Checks a secret key, and gives what is public about it. */
export function readSecretKey<Facts>(
  guard: typeof INTERNAL,
  wasm: Instance<KeyGlue<Facts>>,
  bytes: Uint8Array,
): Facts {
  checkInternal(guard, REMEDY);
  return wasm.call((exports) => exports.read_secret_key(bytes));
}
