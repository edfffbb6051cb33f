/** The one implementation of `Signer` and `Verifier`. A subpath's classes add only their types and their family. */
import { INTERNAL, named, string } from '../checks/arguments.ts';
import {
  keyFrom,
  keyFromBytes,
  keyFromText,
  type MakeKey,
  PublicKey,
  readSecretKey,
  SecretKey,
} from '../keys/keys.ts';
import { withRandomness } from '../keys/secret.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Loader } from '../modules/loader.ts';
import type { Reply } from '../modules/reply.ts';
import {
  type AnySignOptions,
  checkValues,
  type Family,
  type SignatureGlue,
  signatureStart,
  verifyArguments,
} from './family.ts';
import type { SignatureHeader, Signer, Verifier, VerifierOptions } from './interfaces.ts';

/** A family, and the class of its public keys. */
export interface KeyFamily<G extends SignatureGlue, V extends Verifier = Verifier> extends Family<G> {
  publicKeyClass(): KeyClass<G, V, Family<G>>;
}

export type KeyClass<G extends SignatureGlue, K, F> = new (
  guard: typeof INTERNAL,
  family: F,
  wasm: Instance<G>,
  bytes: Uint8Array,
) => K;

export abstract class FamilyVerifier<
    G extends SignatureGlue,
    Scheme extends string,
    Options extends VerifierOptions,
  >
  extends PublicKey<G, Scheme>
  implements Verifier
{
  readonly #family: Family<G>;

  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, family: Family<G>, wasm: Instance<G>, bytes: Uint8Array) {
    super(guard, wasm, bytes);
    this.#family = family;
  }

  /** Whether this key signed `message`, under these same options. */
  verify(options: Options): boolean {
    const signed = verifyArguments(this.#family, this.wasm, options);
    return this.call((exports, key) => this.#family.verify(exports, key, ...signed));
  }

  /** The length of a whole signature that begins with these bytes, or `undefined` if none by this key does. */
  signatureLength(start: Uint8Array): number | undefined {
    const bytes = signatureStart(start);
    return this.call((exports, key) => exports.signature_bytes(key, bytes));
  }
}

export abstract class FamilySigner<
    G extends SignatureGlue,
    V extends Verifier,
    Options extends AnySignOptions,
  >
  extends SecretKey<G>
  implements Signer
{
  /** What verifiers need. */
  readonly publicKey: V;
  /** The scheme that the key belongs to. */
  readonly scheme: V['scheme'];
  readonly #family: Family<G>;

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, family: KeyFamily<G, V>, wasm: Instance<G>, bytes: Uint8Array) {
    const publicKey = readSecretKey<Uint8Array>(guard, wasm, bytes);
    super('SigningKey', wasm, bytes);
    this.publicKey = maker(family, family.publicKeyClass())(wasm, publicKey);
    this.scheme = this.publicKey.scheme;
    this.#family = family;
  }

  /** A fresh signature. */
  sign(options: Options): Uint8Array<ArrayBuffer> {
    const family = this.#family;
    const given = named<AnySignOptions>('sign()', options, ['message', ...family.options]);
    const checked = checkValues(family, this.wasm, given);
    return this.call((exports, key) => {
      const sign = (randomness: Uint8Array) => family.sign(exports, key, checked, randomness);
      return checked.randomizer ? sign(checked.randomizer) : withRandomness(sign, family.randomBytes);
    });
  }
}

export function maker<G extends SignatureGlue, F, K>(family: F, Key: KeyClass<G, K, F>): MakeKey<G, K> {
  return (wasm, bytes) => new Key(INTERNAL, family, wasm, bytes);
}

/** Whether a class's keys are secret or public. */
export const kindOf = (Key: object): 'secret' | 'public' =>
  Object.prototype.isPrototypeOf.call(SecretKey, Key) ? 'secret' : 'public';

export async function generate<G extends SignatureGlue, F extends Family<G>, K>(
  family: F,
  Key: KeyClass<G, K, F>,
  options: { scheme?: string | undefined },
): Promise<K> {
  const { scheme = family.defaultScheme } = named('SigningKey.generate()', options, ['scheme']);
  string('scheme', scheme);
  const encode = (exports: G) => withRandomness((seed) => exports.generate(scheme, seed), family.randomBytes);
  return keyFrom(family.loader, encode, maker(family, Key));
}

export function fromBytes<G extends SignatureGlue, F extends Family<G>, K>(
  family: F,
  Key: KeyClass<G, K, F>,
  bytes: Uint8Array,
): Promise<K> {
  return keyFromBytes(family.loader, bytes, maker(family, Key));
}

export function fromText<G extends SignatureGlue, F extends Family<G>, K>(
  family: F,
  Key: KeyClass<G, K, F>,
  text: string,
): Promise<K> {
  return keyFromText(family.loader, kindOf(Key), text, maker(family, Key));
}

interface HeaderGlue extends Glue {
  read_signature_header(signature: Uint8Array): Reply<SignatureHeader | undefined>;
}

export async function readHeader<G extends HeaderGlue>(
  loader: Loader<G>,
  signature: Uint8Array,
): Promise<SignatureHeader | undefined> {
  const copy = new Uint8Array(signatureStart(signature));
  return (await loader.load()).call((exports) => exports.read_signature_header(copy));
}
