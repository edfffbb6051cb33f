// The issuer's and the site's endpoints, as typed calls.
import type { IssuerSighting, SiteSighting } from '../../shared/blind.js';
import { fromBase64, toBase64 } from '../bytes.js';
import { get, post } from '../http.js';

export const issuer = {
  async publishedKey(): Promise<string> {
    return (await get<{ publicKey: string }>('blind/issuer/key')).publicKey;
  },

  async issue(keyId: string, request: Uint8Array) {
    const { response, milliseconds } = await post<{ response: string; milliseconds: number }>(
      'blind/issuer/issue',
      { keyId, request: toBase64(request) },
    );
    return { response: fromBase64(response), milliseconds };
  },

  seen: () => get<IssuerSighting[]>('blind/issuer/seen'),
};

export const site = {
  spend(spend: { keyId: string; message: Uint8Array; token: Uint8Array; note: string }) {
    const body = { ...spend, message: toBase64(spend.message), token: toBase64(spend.token) };
    return post<{ milliseconds: number }>('blind/site/spend', body);
  },

  seen: () => get<SiteSighting[]>('blind/site/seen'),
};
