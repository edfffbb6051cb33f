/**
 * Zero-knowledge proofs that assume only hashes and need no trusted set-up.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { Circuit } from './circuit.ts';
export { CircuitBuilder, type Word } from './circuit-builder.ts';
export { CircuitStatement, type ProofBackend } from './circuit-statement.ts';
export type { Bit, Wire } from './gates.ts';
export { init } from './module.ts';
export { PreimageStatement, type ProofProfile, type ProvableHash } from './preimage-statement.ts';
export { sha256Circuit } from './sha256.ts';
export type { CircuitValue } from './values.ts';
