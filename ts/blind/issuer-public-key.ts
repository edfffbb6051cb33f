import {
  type BytesOrString,
  candidate,
  checkInternal,
  encoding,
  INTERNAL,
  input,
  invalid,
  named,
  optionalInput,
  string,
} from '../runtime/arguments.ts';
import { PqveilError } from '../runtime/error.ts';
import type { Reply } from '../runtime/reply.ts';
import { withCopy, withRandomness } from '../runtime/secret.ts';
import { HolderState } from './holder-state.ts';
import { type BlindInstance, loader } from './module.ts';
import { PendingCredential } from './pending-credential.ts';

export type BlindScheme = 'mayo1-fast' | 'mayo1-balanced' | 'mayo1-short';

/** A token, and the context that it was shown under. */
export interface Showing {
  token: Uint8Array;
  context?: BytesOrString | undefined;
}

/** An issuer's public key. Holders request credentials with it, and verifiers check tokens. */
export class IssuerPublicKey {
  readonly scheme: BlindScheme;
  /** The SHA-256 of `toBytes()`, in hexadecimal. */
  readonly keyId: string;
  readonly #wasm: BlindInstance;
  readonly #key: Uint8Array;

  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: BlindInstance, bytes: Uint8Array) {
    checkInternal(guard, 'IssuerPublicKey.fromBytes() or fromText()');
    const reply = wasm.call((exports) => exports.read_public_key(bytes));
    this.scheme = reply.text(0) as BlindScheme;
    this.keyId = reply.hex(1);
    this.#wasm = wasm;
    this.#key = bytes.slice();
  }

  static async fromBytes(bytes: Uint8Array): Promise<IssuerPublicKey> {
    // The copy is wiped in case it is a secret key, given by mistake.
    return withCopy(
      encoding('The key', bytes),
      async (copy) => new IssuerPublicKey(INTERNAL, await loader.load(), copy),
    );
  }

  static async fromText(text: string): Promise<IssuerPublicKey> {
    string('The key', text);
    const wasm = await loader.load();
    return new IssuerPublicKey(
      INTERNAL,
      wasm,
      wasm.call((exports) => exports.key_from_text(false, text)).bytes(),
    );
  }

  /** Starts a credential on `message`. A message that will be spent needs a random nonce of 32 bytes in it. */
  request(options: { message: BytesOrString }): PendingCredential {
    const message = input('message', named('request()', options, ['message']).message);
    const reply = withRandomness((randomness) =>
      this.#wasm.call((exports) => exports.request(this.#key, message, randomness)),
    );
    return new PendingCredential(INTERNAL, new HolderState(this.#wasm, this.#key, reply));
  }

  /** Whether `token` shows a credential on `message` under `context`. It does not know what has been spent. */
  verify(options: Showing & { message: BytesOrString }): boolean {
    return this.#check('verify()', options).bytes().length > 0;
  }

  /** Verifies a token. A valid one gives its credential's serial, which is the same under every context. */
  serial(options: Showing & { message: BytesOrString }): string | undefined {
    return this.#check('serial()', options).hex() || undefined;
  }

  #check(call: string, options: Showing & { message: BytesOrString }): Reply {
    named(call, options, ['token', 'message', 'context']);
    const message = input('message', options.message);
    const showing = showingBytes(options);
    return this.#wasm.call((exports) => exports.serial(this.#key, message, ...showing));
  }

  /** The name under which `trace()` reports a request. An issuer that wants to trace records it. */
  requestId(request: Uint8Array): string {
    const bytes = encoding('request', request);
    return this.#wasm.call((exports) => exports.request_id(this.#key, bytes)).hex();
  }

  /** The `requestId()` behind two different, valid showings of one credential; otherwise `undefined`. */
  trace(options: { message: BytesOrString; showings: readonly Showing[] }): string | undefined {
    const { showings } = named('trace()', options, ['message', 'showings']);
    const message = input('message', options.message);
    if (!Array.isArray(showings)) throw invalid('showings', 'an array of two { token, context }', showings);
    if (showings.length !== 2) {
      throw new PqveilError(
        'invalid-argument',
        `trace() takes exactly two showings, not ${showings.length}.`,
      );
    }
    const showing = (index: number) =>
      showingBytes(named('a showing', showings[index], ['token', 'context']));
    const both = [...showing(0), ...showing(1)] as const;
    return this.#wasm.call((exports) => exports.trace(this.#key, message, ...both)).hex() || undefined;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    return this.#key.slice();
  }

  /** One line that says what it is, with a checksum. */
  toText(): string {
    return this.#wasm.call((exports) => exports.key_to_text(false, this.#key)).text();
  }
}

function showingBytes({ token, context }: Showing): [token: Uint8Array, context: Uint8Array] {
  return [candidate('token', token), optionalInput('context', context)];
}
