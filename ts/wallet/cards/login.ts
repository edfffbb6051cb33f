/** An issuer and the caller's way of logging in to it, in a form that can be posted to the worker. */
import { optionalCredentials } from '../../privacy-pass/issuance.ts';
import { optionalSignal } from '../../shared/checks/signal.ts';
import { headersOf } from '../../shared/http/client.ts';
import type { PinRecord } from './records.ts';
import type { LoginOptions } from './types.ts';

export const LOGIN_OPTIONS = ['headers', 'credentials', 'signal'] as const;

export interface Login {
  headers: [string, string][];
  credentials: LoginOptions['credentials'];
}

export function checkLogin({ headers, credentials, signal }: LoginOptions) {
  optionalCredentials(credentials);
  const login: Login = { headers: [...headersOf(headers)], credentials };
  return { login, signal: optionalSignal(signal) };
}

export function trustedIssuer({ url, keys }: PinRecord, login: Login) {
  return { url, keyIds: keys.map(({ keyId }) => keyId), ...login };
}
