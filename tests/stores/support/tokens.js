// Privacy Pass tokens made without an issuer's server, and the requests that carry them.

import { randomBytes } from 'node:crypto';
import { encodeChallenge, privacyPassKey, TOKEN_TYPES, tokenInput } from 'pqveil/privacy-pass';

export const NAMES = { issuerName: 'issuer.example', originNames: ['site.example'] };
/** Where the client moves a token from the header to the body. */
const LONGEST_IN_HEADER = 6114;

/** @returns {Promise<{ message: Uint8Array, token: Uint8Array }[]>} */
export async function makeTokens(issuer, count) {
  const { publicKey } = issuer;
  const challenge = encodeChallenge({ tokenType: TOKEN_TYPES[publicKey.scheme], ...NAMES });
  const tokens = [];
  while (tokens.length < count) {
    const message = await tokenInput({ challenge, nonce: randomBytes(32), keyId: publicKey.keyId });
    const pending = privacyPassKey(publicKey).request({ message });
    tokens.push({ message, token: pending.finalize(issuer.issue(pending.request)).show() });
  }
  return tokens;
}

/** The headers and the body of a POST. */
export function carry({ message, token }) {
  const whole = Buffer.concat([message, token]);
  if (whole.length <= LONGEST_IN_HEADER) {
    return {
      headers: { authorization: `PrivateToken token="${whole.toString('base64url')}"` },
      body: Buffer.alloc(0),
    };
  }
  const authorization = `PrivateToken length="${whole.length}"`;
  return { headers: { authorization, 'content-type': 'application/vnd.pqveil.token-envelope' }, body: whole };
}

/** The status with which an origin answers a token. */
export async function redeem({ port }, token) {
  const { headers, body } = carry(token);
  const response = await fetch(`http://127.0.0.1:${port}/`, {
    method: 'POST',
    headers,
    body,
  });
  await response.arrayBuffer();
  return response.status;
}
