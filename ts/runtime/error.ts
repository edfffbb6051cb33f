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
  | 'invalid-response'
  | 'already-finalized'
  | 'already-shown'
  | 'empty-ring'
  | 'duplicate-member'
  | 'not-a-member'
  | 'read-failed'
  | 'no-randomness'
  | 'wasm-unsupported'
  | 'wasm-blocked'
  | 'wasm-load-failed'
  | 'internal';

/** Everything that pqveil throws. Programs test `code`; `message` names the cause and the remedy. */
export class PqveilError extends Error {
  override readonly name = 'PqveilError';
  readonly code: PqveilErrorCode;

  constructor(code: PqveilErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
