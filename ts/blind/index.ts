/**
 * Blind credentials: an issuer signs a message that it never sees, and cannot link the token to the request.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { Credential } from './credential.ts';
export { IssuerKey } from './issuer-key.ts';
export { IssuerPublicKey, type Showing, type Signed } from './issuer-public-key.ts';
export { init } from './module.ts';
export { PendingCredential } from './pending-credential.ts';
export type { BlindScheme, ConservativeScheme, OneMoreScheme, TokenKind } from './schemes.ts';
