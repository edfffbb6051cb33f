import {
  type BytesOrString,
  candidate,
  encoding,
  flag,
  INTERNAL,
  input,
  invalid,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { PublicKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { HolderState } from './holder-state.ts';
import type { BlindGlue, BlindInstance } from './module.ts';
import { PendingCredential } from './pending-credential.ts';
import { keyFromBytes, keyFromText } from './scheme-modules.ts';
import type { BlindScheme, TokenKind } from './schemes.ts';

/** What a credential is on. Only the `shake-` schemes can bind `metadata`, which the issuer sees; others throw. */
export interface Signed {
  /** Hidden from the issuer, and seen by verifiers. */
  message: BytesOrString;
  /** Seen by both. */
  metadata?: BytesOrString | undefined;
}

/** A token, and the context that it was shown under. */
export interface Showing {
  /** What `show()` gave. */
  token: Uint8Array;
  /** What `show()` was given. */
  context?: BytesOrString | undefined;
}

const make = (wasm: BlindInstance, bytes: Uint8Array): IssuerPublicKey =>
  new IssuerPublicKey(INTERNAL, wasm, bytes);

/** An issuer's public key. Holders request credentials with it, and verifiers check tokens. */
export class IssuerPublicKey extends PublicKey<BlindGlue, BlindScheme> {
  /** The length in bytes of every request, response and token under this key. */
  readonly sizes: Readonly<{ request: number; response: number; token: number }>;
  /** `generate()` makes format 2. A key of format 1 falls short of its security level: rotate it. */
  readonly format: 1 | 2;
  /** Whether showing a credential twice names its holder. Every one-more key of format 1 traces. */
  readonly tracing: boolean;
  /** The one kind of token that `request()` starts and `verify()` accepts. */
  readonly tokenKind: TokenKind;
  readonly #isForPrivacyPass: boolean;

  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: BlindInstance, bytes: Uint8Array, isForPrivacyPass = false) {
    super(guard, wasm, bytes);
    const facts = this.call((exports, key) => exports.describe_key(key, isForPrivacyPass));
    this.sizes = Object.freeze({
      request: facts.requestBytes,
      response: facts.responseBytes,
      token: facts.tokenBytes,
    });
    this.format = facts.format as 1 | 2;
    this.tracing = facts.isTracing;
    this.tokenKind = facts.tokenKind as TokenKind;
    this.#isForPrivacyPass = isForPrivacyPass;
  }

  /** @internal The module of this key's scheme. */
  static moduleOf(_guard: typeof INTERNAL, key: IssuerPublicKey): BlindInstance {
    return key.wasm;
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<IssuerPublicKey> {
    return keyFromBytes('public', bytes, make);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<IssuerPublicKey> {
    return keyFromText('public', text, make);
  }

  /**
   * Starts a credential on `message`. A message that will be spent needs a random nonce of 32 bytes in it. A tracing key
   * is refused, unless the holder agrees to one with `tracing: true`.
   */
  request(options: Signed & { tracing?: boolean | undefined }): PendingCredential {
    const signed = signedBytes(named('request()', options, ['message', 'metadata', 'tracing']));
    if (!flag('tracing', options.tracing) && this.tokenKind === 'traceable') {
      throw new PqveilError(
        'tracing-key',
        'This is a tracing key: showing a credential twice, even from a restored copy, names its holder. ' +
          'Pass tracing: true to agree, or ask the issuer for a key that does not trace.',
      );
    }
    const holding = this.call((exports, key) =>
      withRandomness((seed) => exports.request(key, this.#isForPrivacyPass, ...signed, seed)),
    );
    return new PendingCredential(INTERNAL, new HolderState(this.wasm, this.toBytes(), holding));
  }

  /** Whether `token` shows a credential on `message` under `context`. It does not know what has been spent. */
  verify(options: Showing & Signed): boolean {
    return this.#check('verify()', options) !== undefined;
  }

  /**
   * Verifies a token. A valid one gives a serial, which is the same under every context. It names the credential in
   * a one-more scheme; in a conservative one it depends only on the key, the message and the metadata.
   */
  serial(options: Showing & Signed): string | undefined {
    return this.#check('serial()', options);
  }

  #check(call: string, options: Showing & Signed): string | undefined {
    named(call, options, ['token', 'message', 'metadata', 'context']);
    const signed = signedBytes(options);
    const showing = showingBytes(options);
    return this.call((exports, key) => exports.serial(key, this.#isForPrivacyPass, ...signed, ...showing));
  }

  /**
   * The name under which `trace()` reports a request: 64, 96 or 128 hexadecimal digits at levels 1, 3 and 5, like a
   * serial. An issuer can use it to tell a repeated request from a new one.
   */
  requestId(request: Uint8Array): string {
    const bytes = encoding('request', request);
    return this.call((exports, key) => exports.request_id(key, bytes));
  }

  /**
   * The `requestId()` behind exactly two different, valid showings of one credential; otherwise `undefined`. It throws
   * unless this is a tracing key.
   */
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
    return this.call((exports, key) => exports.trace(key, message, ...both));
  }
}

function signedBytes({ message, metadata }: Signed): [message: Uint8Array, metadata: Uint8Array] {
  return [input('message', message), optionalInput('metadata', metadata)];
}

function showingBytes({ token, context }: Showing): [token: Uint8Array, context: Uint8Array] {
  return [candidate('token', token), optionalInput('context', context)];
}
