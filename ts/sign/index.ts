/**
 * Signatures from the alternating-moduli one-way function. The same keys sign for rings, in `pqveil/ring`.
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
  MessageDigest,
  type Profile,
  SigningKey,
  type SignOptions,
  type SignScheme,
  VerifyingKey,
  type VerifyOptions,
} from './keys.ts';
export { init } from './module.ts';
