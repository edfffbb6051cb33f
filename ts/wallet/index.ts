/**
 * A wallet for browsers: credentials and signing keys in IndexedDB, and cryptography in a Web Worker.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type * from './cards/types.ts';
export type * from './members/types.ts';
export type * from './types.ts';
export { Wallet } from './wallet.ts';
export { init } from './wasm-source.ts';
