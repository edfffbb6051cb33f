import {
  type BytesOrString,
  candidate,
  checkInternal,
  count,
  encoding,
  INTERNAL,
  input,
  invalid,
  named,
  optionalInput,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { withCopy, withRandomness } from '../shared/keys/secret.ts';
import { fromHex, toHex } from '../shared/modules/bytes.ts';
import { loader, type ProofInstance } from './module.ts';

/** `rainhash` is experimental, and takes exactly 64 bytes. */
export type ProvableHash = 'shake256' | 'rainhash';

/** A trade of time for size. */
export type ProofProfile = 'fast' | 'short';

/** Any length past this is refused by the module, and this still fits its integers. */
const length = (name: string, value: unknown): number => Math.min(count(name, value, 0), 2 ** 31);

function digestBytes(digest: Uint8Array | string): Uint8Array {
  if (typeof digest !== 'string') return new Uint8Array(encoding('digest', digest));
  if (string('digest', digest).length % 2 === 0 && !/[^\da-f]/i.test(digest)) return fromHex(digest);
  throw invalid('digest', 'a Uint8Array or pairs of hexadecimal digits', digest);
}

/** "I know `preimageLength` bytes that hash to `digest`." It holds nothing secret. */
export class PreimageStatement {
  /** The hash that it is about. */
  readonly hash: ProvableHash;
  /** In bytes. It is public. */
  readonly preimageLength: number;
  readonly #wasm: ProofInstance;
  readonly #statement: readonly [hash: string, digest: Uint8Array, preimageLength: number];

  /** Private: use `from()` or `fromPreimage()`. */
  constructor(
    guard: typeof INTERNAL,
    wasm: ProofInstance,
    hash: ProvableHash,
    digest: Uint8Array,
    preimageLength: number,
  ) {
    checkInternal(guard, 'PreimageStatement.from() or fromPreimage()');
    makeOpaque(this, 'PreimageStatement');
    this.hash = hash;
    this.preimageLength = preimageLength;
    this.#wasm = wasm;
    this.#statement = [hash, digest, preimageLength];
    wasm.call((exports) => exports.check_statement(...this.#statement));
  }

  /** The statement about a known digest, in bytes or in hexadecimal. The default hash is `shake256`. */
  static async from(options: {
    hash?: ProvableHash | undefined;
    digest: Uint8Array | string;
    preimageLength: number;
  }): Promise<PreimageStatement> {
    const { hash = 'shake256' } = named('PreimageStatement.from()', options, [
      'hash',
      'digest',
      'preimageLength',
    ]);
    string('hash', hash);
    const digest = digestBytes(options.digest);
    const preimageLength = length('preimageLength', options.preimageLength);
    return new PreimageStatement(INTERNAL, await loader.load(), hash, digest, preimageLength);
  }

  /**
   * The statement about a secret's digest, which by default has 32 bytes under SHAKE256 and 64 under RainHash. It
   * does not keep the secret.
   */
  static async fromPreimage(options: {
    hash?: ProvableHash | undefined;
    preimage: BytesOrString;
    digestLength?: number | undefined;
  }): Promise<PreimageStatement> {
    const { hash = 'shake256', digestLength } = named('PreimageStatement.fromPreimage()', options, [
      'hash',
      'preimage',
      'digestLength',
    ]);
    string('hash', hash);
    const wanted = digestLength === undefined ? undefined : length('digestLength', digestLength);
    return withCopy(input('preimage', options.preimage), async (preimage) => {
      const wasm = await loader.load();
      const digest = wasm.call((exports) => exports.hash_preimage(hash, preimage, wanted));
      return new PreimageStatement(INTERNAL, wasm, hash, digest, preimage.length);
    });
  }

  /** A copy of the hash's output. */
  get digest(): Uint8Array<ArrayBuffer> {
    return this.#statement[1].slice();
  }

  /** What `from()` takes, which `JSON.stringify()` writes. */
  toJSON(): { hash: ProvableHash; digest: string; preimageLength: number } {
    return { hash: this.hash, digest: toHex(this.digest), preimageLength: this.preimageLength };
  }

  /** A proof that verifies under `context` alone. A wrong preimage throws. The default profile is `fast`. */
  prove(options: {
    preimage: BytesOrString;
    context?: BytesOrString | undefined;
    profile?: ProofProfile | undefined;
  }): Uint8Array<ArrayBuffer> {
    const {
      preimage,
      context,
      profile = 'fast',
    } = named('prove()', options, ['preimage', 'context', 'profile']);
    const given = [
      input('preimage', preimage),
      string('profile', profile),
      optionalInput('context', context),
    ] as const;
    return this.#wasm.call((exports) =>
      withRandomness((seed) => exports.prove_preimage(...this.#statement, ...given, seed)),
    );
  }

  /** `profile` accepts that one alone, which bounds the work that a stranger's proof can cause. */
  verify(options: {
    proof: Uint8Array;
    context?: BytesOrString | undefined;
    profile?: ProofProfile | undefined;
  }): boolean {
    const { proof, context, profile } = named('verify()', options, ['proof', 'context', 'profile']);
    const only = optionalString('profile', profile);
    const given = [candidate('proof', proof), only, optionalInput('context', context)] as const;
    return this.#wasm.call((exports) => exports.verify_preimage(...this.#statement, ...given));
  }
}
