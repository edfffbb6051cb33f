// The issuer's endpoints, as typed calls. Tokens need none, since `wallet.topUp()` speaks Privacy Pass.
import type { IssuerSighting, Noun } from '../../shared/wallet.ts';
import { fromBase64, toBase64 } from '../bytes.ts';
import { get, post } from '../http.ts';

interface Order {
  keyId: string;
  request: Uint8Array;
  name?: string;
}

export const issuer = {
  keys: (signal?: AbortSignal) => get<Record<Noun, string>>('wallet/issuer/keys', signal),
  seen: () => get<IssuerSighting[]>('wallet/issuer/seen'),
  buyer: (requestId: string) =>
    get<{ name?: string }>(`wallet/issuer/buyers/${encodeURIComponent(requestId)}`),

  /** A ticket's `name` is the one that first came with its request. */
  async issue(noun: 'voucher' | 'ticket', order: Order, signal: AbortSignal) {
    const body = { ...order, request: toBase64(order.request) };
    const { response, name } = await post<{ response: string; name?: string }>(
      `wallet/issuer/${noun}s`,
      body,
      signal,
    );
    return { response: fromBase64(response), name };
  },
};
