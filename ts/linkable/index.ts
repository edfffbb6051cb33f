/**
 * Linkable ring signatures: one of up to two million members signs without saying which, and has one tag in each
 * scope, so that a second vote shows. Experimental.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export type { AnyMessageDigest, MessageSource } from '../shared/signatures/message-digest.ts';
export type { Profile } from '../sign/keys.ts';
export { MemberKey, MemberPublicKey } from './keys.ts';
export { init } from './module.ts';
export { LinkableRing } from './ring.ts';
export {
  type LinkableSignature,
  type LinkableSignOptions,
  type LinkableVerifyOptions,
  MessageDigest,
  type UnlinkableSignOptions,
  type UnlinkableVerifyOptions,
} from './signed.ts';
