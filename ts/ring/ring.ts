import {
  checkInternal,
  encoding,
  INTERNAL,
  invalid,
  MAX_RING_TEXT,
  named,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping, withCopy } from '../shared/keys/secret.ts';
import { concat } from '../shared/modules/bytes.ts';
import { checkValues, signatureStart, verifyArguments } from '../shared/signatures/family.ts';
import {
  AM,
  type SigningKey,
  type SignOptions,
  type SignScheme,
  signFor,
  VerifyingKey,
  type VerifyOptions,
} from '../sign/keys.ts';
import { loader, type SignInstance } from '../sign/module.ts';
import { signingKey, verifyingKey } from './key-checks.ts';

const MAX_MEMBERS = 65_536;

/** A set of public keys. The order in which they are given does not matter. */
export class Ring {
  /** The SHA-256 of `toBytes()`, in hexadecimal. */
  readonly id: string;
  /** The number of members. */
  readonly size: number;
  /** The scheme of all its keys. */
  readonly scheme: SignScheme;
  readonly #wasm: SignInstance;
  readonly #ring: Uint8Array;

  /** Private: use `from()`, `fromText()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, wasm: SignInstance, bytes: Uint8Array) {
    checkInternal(guard, 'Ring.from(), fromText() or fromBytes()');
    makeOpaque(this, 'Ring');
    const { id, size, scheme } = wasm.call((exports) => exports.read_ring(bytes));
    this.id = id;
    this.size = size;
    this.scheme = scheme as SignScheme;
    this.#wasm = wasm;
    this.#ring = bytes.slice();
  }

  /** The ring of 1 to 65,536 different keys of one scheme. */
  static async from(members: Iterable<VerifyingKey>): Promise<Ring> {
    if (typeof members === 'string' || !(Symbol.iterator in Object(members))) {
      throw invalid('The members', 'an array of keys (fromText() reads a file)', members);
    }
    const keys: Uint8Array[] = [];
    for (const member of members) {
      if (keys.length === MAX_MEMBERS) {
        throw new PqveilError(
          'too-large',
          'The ring has more than 65,536 members, the limit. Use a smaller one.',
        );
      }
      keys.push(verifyingKey(`The member at index ${keys.length}`, member).toBytes());
    }
    const wasm = await loader.load();
    return new Ring(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.ring_from_keys(concat(keys))),
    );
  }

  /** Reads a file with one key on each line. Blank lines and `#` comments are ignored; errors name the line. */
  static async fromText(text: string): Promise<Ring> {
    string('The ring file', text, MAX_RING_TEXT);
    const wasm = await loader.load();
    return new Ring(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.ring_from_text(text)),
    );
  }

  /** Reads what `toBytes()` gave. */
  static async fromBytes(bytes: Uint8Array): Promise<Ring> {
    return withCopy(
      encoding('The ring', bytes),
      async (copy) => new Ring(INTERNAL, await loader.load(), copy),
    );
  }

  /** Signs as one of the members, without saying which. */
  sign(options: SignOptions & { key: SigningKey }): Uint8Array<ArrayBuffer> {
    const key = signingKey('key', named('sign()', options, ['key', 'message', 'context', 'profile']).key);
    const checked = checkValues(AM, this.#wasm, options);
    return wiping(key.toBytes(), (secret) =>
      this.#wasm.call((exports) =>
        withHedgedRandomness((seed) => signFor(this.#ring)(exports, secret, checked, seed)),
      ),
    );
  }

  /**
   * Whether some member signed `message` under `context`, for exactly this ring. A server should pass `profile`,
   * or any stranger can make it do the work of a `short` signature.
   */
  verify(options: VerifyOptions): boolean {
    const [{ profile, message, context }, signature] = verifyArguments(AM, this.#wasm, options);
    return this.#wasm.call((exports) =>
      exports.verify_ring(this.#ring, profile, message, context, signature),
    );
  }

  /** The length of a whole signature that begins with these bytes, or `undefined` if none by this ring does. */
  signatureLength(start: Uint8Array): number | undefined {
    const bytes = signatureStart(start);
    return this.#wasm.call((exports) => exports.ring_signature_bytes(this.#ring, bytes));
  }

  /** Whether this key is a member. */
  has(publicKey: VerifyingKey): boolean {
    const key = verifyingKey('The key', publicKey).toBytes();
    return this.#wasm.call((exports) => exports.ring_has(this.#ring, key));
  }

  /** The keys, in the ring's own order. */
  members(): VerifyingKey[] {
    const keys = this.#wasm.call((exports) => exports.ring_members(this.#ring));
    return keys.map((key) => new VerifyingKey(INTERNAL, AM, this.#wasm, key));
  }

  /** Its encoding, which is smaller than its text. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#ring.slice();
  }

  /** A file that `fromText()` reads. */
  toText(): string {
    return this.#wasm.call((exports) => exports.ring_to_text(this.#ring));
  }

  /** Its text, which `JSON.stringify()` writes and `fromText()` reads. */
  toJSON(): string {
    return this.toText();
  }
}
