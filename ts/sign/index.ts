/** Signatures from the alternating-moduli one-way function. The same keys sign for rings, in `pqveil/ring`. */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { MessageDigest, type MessageSource } from './message-digest.ts';
export { init } from './module.ts';
export type { Profile, SignOptions, SignScheme, VerifyOptions } from './options.ts';
export { SigningKey } from './signing-key.ts';
export { VerifyingKey } from './verifying-key.ts';
