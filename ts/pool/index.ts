/** Verification on every core, off the event loop. Node only. */

export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export { VerifierPool, type VerifierPoolOptions } from './verifier-pool.ts';
