import { toBase64 } from '../bytes.ts';
import { post } from '../http.ts';

export interface Server {
  url: string;
  isUp: boolean;
}

export const controlServers = (action: 'list' | 'start' | 'stop', signal?: AbortSignal) =>
  post<Server[]>('threshold/servers', { action }, signal);

/** Browsers have no secp256k1, so the demo's own server checks with `node:crypto`. */
export async function verify(
  publicKey: Uint8Array,
  message: string,
  signature: Uint8Array,
  signal?: AbortSignal,
): Promise<boolean> {
  const body = { publicKey: toBase64(publicKey), message, signature: toBase64(signature) };
  return (await post<{ isValid: boolean }>('threshold/verify', body, signal)).isValid;
}
