// Cloudflare's library does the framing, and pqveil only the cryptography.
import { createHash, randomBytes } from 'node:crypto';
import {
  AuthenticatorInput,
  AuthorizationHeader,
  sendTokenRequest,
  Token,
  TokenChallenge,
  WWWAuthenticateHeader,
} from '@cloudflare/privacypass-ts';
import { IssuerPublicKey } from 'pqveil/blind';
import { parseChallenges, privacyPassKey, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { deploy, join, mayo, NAMES, SITE, typeBytes, uov } from './support/deployment.js';
import { serve } from './support/servers.js';

// The library reads a view's whole buffer, so it gets no pooled Buffer.
const sha256 = (bytes) => new Uint8Array(createHash('sha256').update(bytes).digest());
const entryOf = ({ scheme, sizes }) => ({ value: TOKEN_TYPES[scheme], Nid: 32, Nk: sizes.token });

test.each([true, false])(
  'it reads our challenge, gets a token and spends it (quoted: %s)',
  async (isQuoted) => {
    const { servers } = deploy([{ key: mayo }], { origin: { maxAge: 9 } });
    const header = (await servers.site(new Request(SITE))).headers.get('www-authenticate');
    const [{ challenge, tokenKey, maxAge }] = WWWAuthenticateHeader.parse(header);
    expect({ ...challenge, maxAge }).toMatchObject({
      issuerName: NAMES.issuerName,
      originInfo: NAMES.originNames,
      maxAge: 9,
    });

    const publicKey = privacyPassKey(await IssuerPublicKey.fromBytes(tokenKey));
    const [entry, keyId] = [entryOf(publicKey), sha256(tokenKey)];
    const input = new AuthenticatorInput(
      entry,
      challenge.tokenType,
      join(randomBytes(32)),
      sha256(challenge.serialize()),
      keyId,
    );
    const pending = publicKey.request({ message: input.serialize() });
    const { url } = await serve(servers.issuer);
    const response = await sendTokenRequest(
      join(typeBytes(publicKey), [keyId[31]], pending.request),
      `${url}/token-request`,
    );
    const token = new Token(entry, input, pending.finalize(response).show());
    const authorization = new AuthorizationHeader(token).toString(isQuoted);
    expect((await servers.site(new Request(SITE, { headers: { authorization } }))).status).toBe(200);
  },
);

test("it reads our client's token", async () => {
  const { client, sent } = deploy([{ key: uov }]);
  await client()(SITE);
  const publicKey = privacyPassKey(uov.publicKey);
  const [{ token }] = AuthorizationHeader.parse(entryOf(publicKey), sent.at(-1).headers.get('authorization'));
  const challenge = new TokenChallenge(
    TOKEN_TYPES['uov-fast'],
    NAMES.issuerName,
    new Uint8Array(),
    NAMES.originNames,
  );
  expect(token.authInput).toMatchObject({
    challengeDigest: sha256(challenge.serialize()),
    tokenKeyId: sha256(publicKey.toBytes()),
  });
  expect(publicKey.verify({ token: token.authenticator, message: token.authInput.serialize() })).toBe(true);
});

test.each([true, false])('we read its challenge (quoted: %s)', (isQuoted) => {
  const [redemptionContext, tokenKey] = [join(randomBytes(32)), join(randomBytes(10))];
  const challenge = new TokenChallenge(2, 'issuer.example', redemptionContext, ['a.example', 'b.example']);
  expect(parseChallenges(new WWWAuthenticateHeader(challenge, tokenKey, 5).toString(isQuoted))).toEqual([
    {
      tokenType: 2,
      issuerName: 'issuer.example',
      redemptionContext,
      originNames: ['a.example', 'b.example'],
      bytes: challenge.serialize(),
      tokenKey,
      maxAge: 5,
    },
  ]);
});
