/** Blind credentials: an issuer signs a message that it never sees, and cannot link the token to the request. */

export type { BytesOrString } from '../runtime/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../runtime/error.ts';
export type { InitOptions, WasmSource } from '../runtime/loader.ts';
export { Credential } from './credential.ts';
export { IssuerKey } from './issuer-key.ts';
export { IssuerPublicKey, type Showing, type Signed } from './issuer-public-key.ts';
export { init } from './module.ts';
export { PendingCredential } from './pending-credential.ts';
export type { BlindScheme, ConservativeScheme, OneMoreScheme, TokenKind } from './schemes.ts';
