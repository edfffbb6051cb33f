// The issuer's, the site's and the gates' endpoints, as typed calls.
import { createClient, type TokenSource } from 'pqveil/privacy-pass';
import {
  gateContext,
  type ISSUERS,
  type IssuerSighting,
  type SiteSighting,
  type Trace,
} from '../../shared/wallet.js';
import { fromBase64, toBase64 } from '../bytes.js';
import { get, NO_ANSWER, post, Refusal, TIMEOUT_MILLISECONDS } from '../http.js';

export const issuer = {
  keys: () => get<Record<keyof typeof ISSUERS, string>>('wallet/issuer/keys'),
  seen: () => get<IssuerSighting[]>('wallet/issuer/seen'),
  buyer: (requestId: string) =>
    get<{ name?: string }>(`wallet/issuer/buyers/${encodeURIComponent(requestId)}`),

  async voucher(keyId: string, request: Uint8Array): Promise<Uint8Array> {
    const body = { keyId, request: toBase64(request) };
    return fromBase64((await post<{ response: string }>('wallet/issuer/vouchers', body)).response);
  },

  async ticket(keyId: string, request: Uint8Array, name: string): Promise<Uint8Array> {
    const body = { keyId, request: toBase64(request), name };
    return fromBase64((await post<{ response: string }>('wallet/issuer/tickets', body)).response);
  },
};

export const site = {
  seen: () => get<SiteSighting[]>('wallet/site/seen'),

  /** Answers the site's challenge with a token from `tokens`, which hears what the site said of it. */
  async post(note: string, tokens: TokenSource): Promise<void> {
    const client = createClient({
      tokens,
      fetch: (...args) =>
        fetch(...args).catch((cause) => {
          throw new Error(NO_ANSWER, { cause });
        }),
    });
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const url = `/api/wallet/site/notes?${new URLSearchParams({ note })}`;
    const response = await client(url, { method: 'POST', signal });
    if (response.ok) return;
    const body = await response.json().catch(() => undefined);
    if (typeof body?.code === 'string') throw new Refusal(body, response.status);
    throw new Error(`The answer, with status ${response.status}, was not the site’s. Try again.`);
  },
};

export const gates = {
  traces: () => get<Trace[]>('wallet/gates/traces'),

  async newContext(gate: string): Promise<string> {
    return gateContext(gate, (await post<{ nonce: string }>(`wallet/gates/${gate}/nonce`, {})).nonce);
  },

  /** Gives the credential's serial. */
  async enter(
    gate: string,
    shown: { keyId: string; token: Uint8Array; message: Uint8Array },
    context: string,
  ) {
    const body = {
      keyId: shown.keyId,
      token: toBase64(shown.token),
      message: toBase64(shown.message),
      context,
    };
    return (await post<{ serial: string }>(`wallet/gates/${gate}/enter`, body)).serial;
  },
};
