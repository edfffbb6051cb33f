/** Standard MAYO signatures, round 3: a few hundred bytes each. */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { init } from './module.ts';
export type { MayoScheme, RawKey } from './schemes.ts';
export { SigningKey } from './signing-key.ts';
export { VerifyingKey } from './verifying-key.ts';
