/** Standard Picnic signatures, version 3.0. NIST dropped Picnic: new applications should prefer `pqveil/sign`. */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { init } from './module.ts';
export type { PicnicScheme, RawKey } from './schemes.ts';
export { SigningKey } from './signing-key.ts';
export { VerifyingKey } from './verifying-key.ts';
