import { IssuerKey } from 'pqveil/blind';

export const SCHEMES = ['mayo1-fast', 'mayo1-balanced', 'mayo1-short', 'uov-fast'];

/** A key, and one credential on `message` with the steps that led to it. */
export async function issued({ scheme, message = 'message', issuer } = {}) {
  issuer ??= await IssuerKey.generate({ scheme });
  const { publicKey } = issuer;
  const pending = publicKey.request({ message });
  const response = issuer.issue(pending.request);
  return { issuer, publicKey, message, pending, response, credential: pending.finalize(response) };
}
