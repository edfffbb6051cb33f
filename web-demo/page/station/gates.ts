// The till's and the gates' endpoints, as typed calls.
import { type Admitted, type Gate, gateContext } from '../../shared/wallet.ts';
import { toBase64 } from '../bytes.ts';
import { get, post } from '../http.ts';

interface Showing {
  keyId: string;
  token: Uint8Array;
  message: Uint8Array;
  context: string;
}

export const NAMES: Record<Gate, string> = {
  till: 'The till',
  north: 'The north gate',
  south: 'The south gate',
};

export const gates = {
  trace: (serial: string) => get<{ requestId?: string }>(`wallet/gates/traces/${encodeURIComponent(serial)}`),

  async newContext(gate: Gate, keyId: string, signal: AbortSignal): Promise<string> {
    const { nonce } = await post<{ nonce: string }>(`wallet/gates/${gate}/nonce`, { keyId }, signal);
    return gateContext(gate, nonce);
  },

  enter(gate: Gate, { keyId, token, message, context }: Showing, signal: AbortSignal): Promise<Admitted> {
    const body = { keyId, token: toBase64(token), message: toBase64(message), context };
    return post(`wallet/gates/${gate}/enter`, body, signal);
  },
};
