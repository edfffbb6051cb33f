/**
 * Blind credentials over HTTP, as Privacy Pass (RFC 9576, 9577 and 9578) with token types of our own.
 * @module
 */

export { init } from '../blind/module.ts';
export type { SessionOptions } from '../session/sessions.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { Handler } from '../shared/http/http.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export {
  type Challenge,
  decodeChallenge,
  encodeChallenge,
  parseChallenges,
  type TokenChallenge,
} from './challenge.ts';
export { type ClientOptions, createClient, type TakeOptions, type TokenSource } from './client.ts';
export { createIssuer, type IssuanceAttempt, type IssuerOptions } from './issuer.ts';
export { privacyPassKey } from './key.ts';
export { restoreMethod } from './open-envelope.ts';
export { createOrigin } from './origin.ts';
export type { Origin, OriginOptions, Redemption, Verifier } from './origin-types.ts';
export {
  generateNextKey,
  type KeyPeriod,
  type Schedule,
  type ScheduledKey,
  type ScheduledPublicKey,
} from './rotation.ts';
export type { SpentToken, SpentTokens } from './spent-tokens.ts';
export { TOKEN_TYPES, tokenInput } from './token.ts';
export type { Transport } from './transport.ts';
export type { TrustedIssuer } from './trusted-issuer.ts';
