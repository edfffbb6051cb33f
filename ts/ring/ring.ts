import {
  anyBytes,
  checkInternal,
  INTERNAL,
  MAX_ENCODING_BYTES,
  MAX_RING_TEXT,
  named,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping } from '../shared/keys/secret.ts';
import { concat } from '../shared/modules/bytes.ts';
import { checkValues, signatureStart, verifyArguments } from '../shared/signatures/family.ts';
import { PreparedRing } from '../shared/signatures/prepared-ring.ts';
import { encodeMembers, memberOf, type RingKeys, signerOf } from '../shared/signatures/ring-keys.ts';
import {
  AM,
  SigningKey,
  type SignOptions,
  type SignScheme,
  VerifyingKey,
  type VerifyOptions,
} from '../sign/keys.ts';
import { loader, type SignGlue, type SignInstance } from '../sign/module.ts';

const KEYS: RingKeys<VerifyingKey, SigningKey> = {
  rings: 'pqveil/ring',
  subpath: 'pqveil/sign',
  publicKey: [VerifyingKey, 'VerifyingKey'],
  secretKey: [SigningKey, 'SigningKey'],
  maxMembers: 65_536,
};

/** Input past the limit is most likely a linkable ring. The module would say so, but never sees it. */
function checkLength(name: string, { length }: { length: number }, limit: number): void {
  if (length <= limit) return;
  throw new PqveilError(
    'too-large',
    `${name} is longer than the limit of ${limit}. Rings of more than 65,536 members belong to pqveil/linkable.`,
  );
}

const prepare = (wasm: SignInstance, handle: number, bytes: Uint8Array) =>
  wasm.call((exports) => exports.prepare_ring(handle, bytes));

/** A set of public keys. The order in which they are given does not matter. */
export class Ring {
  /** The SHA-256 of `toBytes()`, in hexadecimal. */
  readonly id: string;
  /** The number of members. */
  readonly size: number;
  /** The scheme of all its keys. */
  readonly scheme: SignScheme;
  readonly #ring: PreparedRing<SignGlue, ReturnType<typeof prepare>>;

  /** Private: use `from()`, `fromText()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, wasm: SignInstance, bytes: Uint8Array) {
    checkInternal(guard, 'Ring.from(), fromText() or fromBytes()');
    makeOpaque(this, 'Ring');
    this.#ring = new PreparedRing(wasm, bytes, prepare);
    const { id, size, scheme } = this.#ring.facts;
    this.id = id;
    this.size = size;
    this.scheme = scheme as SignScheme;
  }

  /** The ring of 1 to 65,536 different keys of one scheme. */
  static async from(members: Iterable<VerifyingKey>): Promise<Ring> {
    const keys = concat([...encodeMembers(KEYS, members)]);
    const wasm = await loader.load();
    return new Ring(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.ring_from_keys(keys)),
    );
  }

  /** Reads a file with one key on each line. Blank lines and `#` comments are ignored; errors name the line. */
  static async fromText(text: string): Promise<Ring> {
    checkLength('The ring file', string('The ring file', text, Infinity), MAX_RING_TEXT);
    const wasm = await loader.load();
    return new Ring(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.ring_from_text(text)),
    );
  }

  /** Reads what `toBytes()` gave. */
  static async fromBytes(bytes: Uint8Array): Promise<Ring> {
    const given = anyBytes('The ring', bytes);
    checkLength('The ring', given, MAX_ENCODING_BYTES);
    const copy = new Uint8Array(given);
    return new Ring(INTERNAL, await loader.load(), copy);
  }

  /** Signs as one of the members, without saying which. */
  sign(options: SignOptions & { key: SigningKey }): Uint8Array<ArrayBuffer> {
    const key = signerOf(KEYS, named('sign()', options, ['key', 'message', 'context', 'profile']).key);
    const { profile = 'fast', message, context } = checkValues(AM, this.#ring.wasm, options);
    return wiping(key.toBytes(), (secret) =>
      this.#ring.call((exports, handle) =>
        withHedgedRandomness((seed) => exports.sign(secret, handle, profile, message, context, seed)),
      ),
    );
  }

  /**
   * Whether some member signed `message` under `context`, for exactly this ring. A server should pass `profile`,
   * or any stranger can make it do the work of a `short` signature.
   */
  verify(options: VerifyOptions): boolean {
    const [{ profile, message, context }, signature] = verifyArguments(AM, this.#ring.wasm, options);
    return this.#ring.call((exports, handle) =>
      exports.verify_ring(handle, profile, message, context, signature),
    );
  }

  /** The length of a whole signature that begins with these bytes, or `undefined` if none by this ring does. */
  signatureLength(start: Uint8Array): number | undefined {
    const bytes = signatureStart(start);
    return this.#ring.call((exports, handle) => exports.ring_signature_bytes(handle, bytes));
  }

  /** Whether this key is a member. */
  has(publicKey: VerifyingKey): boolean {
    const key = memberOf(KEYS, 'The key', publicKey).toBytes();
    return this.#ring.call((exports, handle) => exports.ring_has(handle, key));
  }

  /** The keys, in the ring's own order. */
  members(): VerifyingKey[] {
    const keys = this.#ring.call((exports, handle) => exports.ring_members(handle));
    return keys.map((key) => new VerifyingKey(INTERNAL, AM, this.#ring.wasm, key));
  }

  /** Its encoding, which is smaller than its text. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#ring.bytes.slice();
  }

  /** A file that `fromText()` reads. */
  toText(): string {
    return this.#ring.call((exports, handle) => exports.ring_to_text(handle));
  }

  /** Its text, which `JSON.stringify()` writes and `fromText()` reads. */
  toJSON(): string {
    return this.toText();
  }
}
