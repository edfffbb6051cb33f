/** Zero-knowledge proofs that assume only hashes and need no trusted set-up. */

export type { BytesOrString } from '../runtime/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export type { InitOptions, WasmSource } from '../runtime/loader.ts';
export { init } from './module.ts';
export { PreimageStatement, type ProofProfile, type ProvableHash } from './preimage-statement.ts';
