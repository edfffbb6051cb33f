/**
 * Standard MAYO signatures, round 3: a few hundred bytes each.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type { Signer, SignerOptions, Verifier, VerifierOptions } from '../shared/signatures/interfaces.ts';
export type { AnyMessageDigest, MessageSource } from '../shared/signatures/message-digest.ts';
export {
  type MayoScheme,
  MessageDigest,
  type RawKey,
  SigningKey,
  type SignOptions,
  VerifyingKey,
  type VerifyOptions,
} from './keys.ts';
export { init } from './module.ts';
