/**
 * Ring signatures: anyone can check that a member of a group signed, and nobody learns which.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type { Profile, SignOptions, SignScheme, VerifyOptions } from '../sign/keys.ts';
export { init } from '../sign/module.ts';
export { Ring } from './ring.ts';
