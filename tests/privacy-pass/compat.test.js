import { IssuerPublicKey } from 'pqveil/blind';
import { createOrigin, parseChallenges, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { expect, test, vi } from 'vitest';
import { readFixture } from '../support/fixtures.js';

test('a stocked token answers the same challenge, and is spent under the same name', async () => {
  const { text, bytes } = readFixture('privacy-pass-token');
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  const claim = vi.fn(() => true);
  const origin = createOrigin({
    issuerName: text.issuerName,
    originNames: [text.originName],
    keys: [{ publicKey }],
    spentTokens: { claim },
  });
  const url = `https://${text.originName}`;
  const { response } = await origin.redeem(new Request(url));
  expect(parseChallenges(response.headers.get('www-authenticate'))[0].bytes).toEqual(bytes.challenge);
  const headers = { authorization: `PrivateToken token=${Buffer.from(bytes.token).toString('base64url')}` };
  expect((await origin.redeem(new Request(url, { headers }))).ok).toBe(true);
  expect(claim).toHaveBeenCalledWith({ keyId: publicKey.keyId, nonce: bytes.token.slice(2, 34) });
});

test('token types keep their numbers', () => {
  expect(TOKEN_TYPES).toMatchObject({
    'mayo1-fast': 0x6b41,
    'mayo1-balanced': 0x6b42,
    'mayo1-short': 0x6b43,
    'uov-fast': 0x6b44,
  });
});
