/** Experimental KKW signatures on the (2,3) one-way function, which has no security margin at level 1. */

export type { BytesOrString } from '../runtime/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export type { InitOptions, WasmSource } from '../runtime/loader.ts';
export { init } from './module.ts';
export type { KkwScheme } from './schemes.ts';
export { SigningKey } from './signing-key.ts';
export { VerifyingKey } from './verifying-key.ts';
