import { candidate, checkInternal, encoding, INTERNAL, named, string } from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping } from '../shared/keys/secret.ts';
import { checkValues } from '../shared/signatures/family.ts';
import { PreparedRing } from '../shared/signatures/prepared-ring.ts';
import { encodeMembers, memberOf, type RingKeys, signerOf } from '../shared/signatures/ring-keys.ts';
import { MemberKey, MemberPublicKey, makePublicKey } from './keys.ts';
import { type LinkableGlue, type LinkableInstance, loader } from './module.ts';
import {
  inBatches,
  MAX_MEMBERS,
  MAX_RING_BYTES,
  prepare,
  publicKeys,
  ringFromKeys,
  ringId,
  ringToText,
} from './ring-encoding.ts';
import { MAX_FILE_LENGTH, ringFromText } from './ring-file.ts';
import { scopeBytes, tagBytes } from './scope.ts';
import {
  LINKABLE,
  type LinkableSignature,
  type LinkableSignOptions,
  type LinkableVerifyOptions,
  type UnlinkableSignOptions,
  type UnlinkableVerifyOptions,
} from './signed.ts';

const KEYS: RingKeys<MemberPublicKey, MemberKey> = {
  rings: 'pqveil/linkable',
  subpath: 'pqveil/linkable',
  publicKey: [MemberPublicKey, 'MemberPublicKey'],
  secretKey: [MemberKey, 'MemberKey'],
  maxMembers: MAX_MEMBERS,
};

/** What an unlinkable signature has for a scope and a tag. */
const NONE = /* @__PURE__ */ new Uint8Array();

/** A set of members' public keys. The order in which they are given does not matter. */
export class LinkableRing {
  /** The number of members. */
  readonly size: number;
  readonly #ring: PreparedRing<LinkableGlue, number>;
  #id: string | undefined;

  /** Private: use `from()`, `fromText()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, wasm: LinkableInstance, bytes: Uint8Array) {
    checkInternal(guard, 'LinkableRing.from(), fromText() or fromBytes()');
    makeOpaque(this, 'LinkableRing');
    this.#ring = new PreparedRing(wasm, bytes, prepare);
    this.size = this.#ring.facts;
  }

  /** The ring of 1 to 2,097,152 different keys. */
  static async from(members: Iterable<MemberPublicKey>): Promise<LinkableRing> {
    const batches = inBatches(encodeMembers(KEYS, members));
    const wasm = await loader.load();
    return new LinkableRing(INTERNAL, wasm, ringFromKeys(wasm, batches));
  }

  /** Reads a file with one key on each line. Blank lines and `#` comments are ignored; errors name the line. */
  static async fromText(text: string): Promise<LinkableRing> {
    string('The ring file', text, MAX_FILE_LENGTH);
    const wasm = await loader.load();
    return new LinkableRing(INTERNAL, wasm, ringFromText(wasm, text));
  }

  /** Reads what `toBytes()` gave. It is the fastest way to load a large ring. */
  static async fromBytes(bytes: Uint8Array): Promise<LinkableRing> {
    const copy = new Uint8Array(encoding('The ring', bytes, MAX_RING_BYTES));
    return new LinkableRing(INTERNAL, await loader.load(), copy);
  }

  /** The SHA-256 of `toBytes()`, in hexadecimal. It is computed on first use. */
  get id(): string {
    this.#id ??= ringId(this.#ring.wasm, this.#ring.bytes);
    return this.#id;
  }

  /** Signs as one of the members, without saying which. A member's signatures in one `scope` all have one tag. */
  sign(options: LinkableSignOptions): LinkableSignature {
    named('sign()', options, ['key', 'scope', 'message', 'context', 'profile']);
    const [key, scope] = [signerOf(KEYS, options.key), scopeBytes(options.scope)];
    return { signature: this.#sign(key, options, scope), tag: key.tag({ scope }) };
  }

  /**
   * Whether a member whose tag in `scope` is `tag` signed `message` under `context`, for exactly this ring. It is yours
   * to refuse a tag that you have seen. A server should pass `profile`, or any stranger can make it do the work of a
   * `short` signature.
   */
  verify(options: LinkableVerifyOptions): boolean {
    named('verify()', options, ['signature', 'tag', 'scope', 'message', 'context', 'profile']);
    return this.#verify(options, { scope: scopeBytes(options.scope), tag: tagBytes(options.tag) });
  }

  /** Signs with no tag, so that nobody can tell whether two signatures are one member's. */
  signUnlinkable(options: UnlinkableSignOptions): Uint8Array<ArrayBuffer> {
    named('signUnlinkable()', options, ['key', 'message', 'context', 'profile']);
    return this.#sign(signerOf(KEYS, options.key), options);
  }

  /** Whether some member signed `message` under `context` with `signUnlinkable()`, for exactly this ring. */
  verifyUnlinkable(options: UnlinkableVerifyOptions): boolean {
    return this.#verify(named('verifyUnlinkable()', options, ['signature', 'message', 'context', 'profile']));
  }

  #sign(key: MemberKey, options: UnlinkableSignOptions, scope?: Uint8Array): Uint8Array<ArrayBuffer> {
    const { profile = 'fast', message, context } = checkValues(LINKABLE, this.#ring.wasm, options);
    return wiping(key.toBytes(), (secret) =>
      this.#ring.call((exports, handle) =>
        withHedgedRandomness((seed) =>
          exports.sign(secret, handle, profile, scope !== undefined, scope ?? NONE, message, context, seed),
        ),
      ),
    );
  }

  #verify(options: UnlinkableVerifyOptions, link?: { scope: Uint8Array; tag: Uint8Array }): boolean {
    const signature = candidate('signature', options.signature);
    const { profile, message, context } = checkValues(LINKABLE, this.#ring.wasm, options);
    const { scope, tag } = link ?? { scope: NONE, tag: NONE };
    return this.#ring.call((exports, handle) =>
      exports.verify(handle, profile, link !== undefined, scope, tag, message, context, signature),
    );
  }

  /** Whether this key is a member. */
  has(publicKey: MemberPublicKey): boolean {
    const key = memberOf(KEYS, 'The key', publicKey).toBytes();
    return this.#ring.call((exports, handle) => exports.ring_has(handle, key));
  }

  /** The keys, in the ring's own order. Nothing else makes an object for each member. */
  members(): MemberPublicKey[] {
    return Array.from(publicKeys(this.#ring.bytes), (key) => makePublicKey(this.#ring.wasm, key));
  }

  /** Its encoding, which is smaller than its text. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#ring.bytes.slice();
  }

  /** A file that `fromText()` reads. */
  toText(): string {
    return ringToText(this.#ring.wasm, this.#ring.bytes);
  }

  /** Its text, which `JSON.stringify()` writes and `fromText()` reads. */
  toJSON(): string {
    return this.toText();
  }
}
