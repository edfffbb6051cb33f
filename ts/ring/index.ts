/** Ring signatures: anyone can check that a member of a group signed, and nobody learns which. */

export type { BytesOrString } from '../runtime/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export type { InitOptions, WasmSource } from '../runtime/loader.ts';
export { init } from '../sign/module.ts';
export type { Profile, SignOptions, SignScheme, VerifyOptions } from '../sign/options.ts';
export { Ring } from './ring.ts';
