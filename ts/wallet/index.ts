/** A wallet for browsers: credentials and signing keys in IndexedDB, and cryptography in a Web Worker. */

export type { BytesOrString } from '../runtime/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export type { InitOptions, WasmSource } from '../runtime/loader.ts';
export type * from './types.ts';
export { Wallet } from './wallet.ts';
export { init } from './wasm-source.ts';
