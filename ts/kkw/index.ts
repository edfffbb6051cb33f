/** Experimental KKW signatures on the (2,3) one-way function, which has no security margin at level 1. */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { init } from './module.ts';
export type { KkwScheme } from './schemes.ts';
export { SigningKey } from './signing-key.ts';
export { VerifyingKey } from './verifying-key.ts';
