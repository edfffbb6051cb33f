/**
 * Experimental KKW signatures on the (2,3) one-way function, which has no security margin at level 1.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type {
  SignatureHeader,
  Signer,
  SignerOptions,
  Verifier,
  VerifierOptions,
} from '../shared/signatures/interfaces.ts';
export type { AnyMessageDigest, MessageSource } from '../shared/signatures/message-digest.ts';
export {
  type KkwScheme,
  MessageDigest,
  SigningKey,
  type SignOptions,
  VerifyingKey,
  type VerifyOptions,
} from './keys.ts';
export { init } from './module.ts';
