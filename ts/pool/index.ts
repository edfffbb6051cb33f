/**
 * Verification on every core, off the event loop. Node only.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export { VerifierPool, type VerifierPoolOptions } from './verifier-pool.ts';
