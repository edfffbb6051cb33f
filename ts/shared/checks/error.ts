/** The stable codes of {@link PqveilError}. Later releases may add to them. */
export type PqveilErrorCode =
  | 'invalid-argument'
  | 'unknown-option'
  | 'too-large'
  | 'disposed'
  | 'unknown-scheme'
  | 'unsupported-version'
  | 'wrong-kind'
  | 'wrong-scheme'
  | 'wrong-key'
  | 'truncated'
  | 'malformed'
  | 'invalid-request'
  | 'invalid-response'
  | 'already-finalized'
  | 'already-shown'
  | 'tracing-key'
  | 'not-tracing'
  | 'fault-detected'
  | 'weak-key'
  | 'metadata-unsupported'
  | 'unsatisfied'
  | 'unknown-attribute'
  | 'empty-ring'
  | 'duplicate-member'
  | 'not-a-member'
  | 'wrong-session'
  | 'out-of-order'
  | 'inconsistent-peer'
  | 'session-ended'
  | 'peer-unavailable'
  | 'wrong-epoch'
  | 'wrong-membership'
  | 'wrong-approval'
  | 'request-mismatch'
  | 'not-set-up'
  | 'already-used'
  | 'forbidden'
  | 'rate-limited'
  | 'busy'
  | 'http-error'
  | 'network-error'
  | 'aborted'
  | 'token-required'
  | 'invalid-token'
  | 'already-spent'
  | 'unavailable'
  | 'expired'
  | 'wrong-holder'
  | 'wrong-store'
  | 'missing-driver'
  | 'unsupported-runtime'
  | 'untrusted-key'
  | 'too-many-keys'
  | 'no-credential'
  | 'declined'
  | 'not-found'
  | 'wrong-passphrase'
  | 'storage-failed'
  | 'worker-failed'
  | 'read-failed'
  | 'no-randomness'
  | 'wasm-unsupported'
  | 'wasm-blocked'
  | 'wasm-load-failed'
  | 'internal';

/** Everything that pqveil throws. Programs test `code`; `message` names the cause and the remedy. */
export class PqveilError extends Error {
  /** Always `PqveilError`. */
  override readonly name = 'PqveilError';
  /** What went wrong, for programs to test. */
  readonly code: PqveilErrorCode;
  /** How many seconds a server asked the caller to wait, if it did. */
  declare readonly retryAfter?: number;
  /** In a protocol among parties, the one that is down or whose message showed the fault, if that is known. */
  declare readonly peer?: number;
  /** The attribute of a credential that is unknown, does not fit or does not meet a policy. */
  declare readonly attribute?: string;

  /** For hooks, stores and links that fail with one of pqveil's codes. */
  constructor(
    code: PqveilErrorCode,
    message: string,
    options?: ErrorOptions & { retryAfter?: number | undefined; peer?: number | undefined },
  ) {
    super(message, options);
    this.code = code;
    if (Number.isFinite(options?.retryAfter)) this.retryAfter = options?.retryAfter;
    if (options?.peer !== undefined) this.peer = options.peer;
  }
}
