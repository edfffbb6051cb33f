/**
 * Experimental. Servers that issue credentials, guard routes by a policy, and sell and charge balances.
 * @module
 */

export type { TrustedIssuer } from '../../privacy-pass/trusted-issuer.ts';
export type { SessionOptions } from '../../session/sessions.ts';
export { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
export type { Fetch, Handler } from '../../shared/http/http.ts';
export type { KeyPeriod, Schedule } from '../../shared/keys/schedule.ts';
export type { InitOptions, WasmSource } from '../../shared/modules/loader.ts';
export { init } from '../module.ts';
export {
  type BalanceServer,
  type BalanceServerOptions,
  type Charge,
  createBalanceServer,
  type Paid,
} from './balance-server.ts';
export { type CredentialClient, createCredentialClient } from './client.ts';
export type { Period } from './epoch.ts';
export type { Admission, RouteOptions } from './gate.ts';
export {
  type CredentialGuard,
  type CredentialGuardOptions,
  createCredentialGuard,
  type Shown,
} from './guard.ts';
export {
  type CredentialIssuer,
  type CredentialIssuerOptions,
  createCredentialIssuer,
  type Grant,
} from './issuer.ts';
export type { AuthorizeOrder, Order } from './orders.ts';
export type { PerRequest, RoutePolicy } from './route-policy.ts';
