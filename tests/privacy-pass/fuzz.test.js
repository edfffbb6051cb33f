import fc from 'fast-check';
import { decodeChallenge, encodeChallenge, PqveilError, parseChallenges } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import {
  base64Url,
  DIRECTORY,
  deploy,
  ISSUER,
  join,
  mayo,
  mint,
  NAMES,
  SITE,
  typeBytes,
  uov,
} from './support/deployment.js';

const check = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 9577, numRuns });

/** `bytes` with a stretch replaced, since random bytes seldom get past the first field. */
const spliced = (bytes) =>
  fc
    .tuple(fc.nat(Math.min(bytes.length - 1, 120)), fc.nat(4), fc.uint8Array({ maxLength: 4 }))
    .map(([at, length, added]) => join(bytes.subarray(0, at), added, bytes.subarray(at + length)));

const challenge = encodeChallenge({ tokenType: 1, ...NAMES });
const WORDS = [
  'PrivateToken ',
  'token=',
  'length=',
  'method=',
  'type=',
  'challenge=',
  'token-key=',
  'GET',
  '98',
  '"',
  '\\',
  ',',
  '=',
  ' ',
  'é',
  '__proto__=',
];
const header = fc
  .array(fc.oneof(fc.constantFrom(...WORDS, base64Url(challenge)), fc.string({ maxLength: 3 })), {
    maxLength: 20,
  })
  .map((parts) => `PrivateToken ${parts.join('')}`);

test('a challenge survives a header', () => {
  const fields = fc.record({
    tokenType: fc.nat(0xffff),
    issuerName: fc.domain(),
    redemptionContext: fc.oneof(
      fc.constant(new Uint8Array()),
      fc.uint8Array({ minLength: 32, maxLength: 32 }),
    ),
    originNames: fc.array(fc.domain(), { maxLength: 3 }),
  });
  return check(200, fields, async (each) => {
    expect(parseChallenges(`PrivateToken challenge=${base64Url(encodeChallenge(each))}`)).toMatchObject([
      { ...each },
    ]);
  });
});

test('a damaged challenge is read whole, or refused', () =>
  check(1000, spliced(challenge), async (bytes) => {
    const result = await (async () => decodeChallenge(bytes))().catch((error) => error);
    if (result instanceof Error) expect(['malformed', 'truncated']).toContain(result.code);
    else expect(result.bytes).toEqual(bytes);
  }));

test('no header hides a challenge that comes before it', () =>
  check(1000, header, async (rest) => {
    expect(
      parseChallenges(`PrivateToken challenge="${base64Url(challenge)}", Other, ${rest}`)[0].bytes,
    ).toEqual(challenge);
  }));

test('an origin challenges any Authorization and any damaged token', () => {
  const { site } = deploy([{ key: uov }]).servers;
  const token = mint(uov);
  const damaged = spliced(token).filter((bytes) => !Buffer.from(bytes).equals(token));
  const envelope = fc
    .tuple(fc.nat(300), header)
    .map(([length, rest]) => rest.replace(' ', ` length=${length}, `));
  const authorizations = fc.oneof(
    header,
    envelope,
    damaged.map((bytes) => `PrivateToken token=${base64Url(bytes)}`),
  );
  return check(500, authorizations, async (authorization) => {
    const headers = { authorization, 'content-type': 'application/vnd.pqveil.token-envelope' };
    expect([401, 413]).toContain(
      (await site(new Request(SITE, { method: 'POST', headers, body: token.subarray(0, 200) }))).status,
    );
  });
});

test("an issuer answers any body with one of the protocol's statuses", () => {
  const { issuer } = deploy([{ key: mayo }]).servers;
  const { publicKey } = mayo;
  const single = join(
    typeBytes(mayo),
    Buffer.from(publicKey.keyId.slice(-2), 'hex'),
    publicKey.request({ message: '' }).request,
  );
  const requests = fc.oneof(
    fc.tuple(fc.constant('request'), spliced(single)),
    fc.tuple(fc.constant('generic-batch-request'), spliced(join([0x40, 2 * single.length], single, single))),
  );
  return check(500, requests, async ([type, body]) => {
    const headers = { 'content-type': `application/private-token-${type}` };
    expect([200, 206, 400, 422]).toContain(
      (await issuer(new Request(`${ISSUER}/token-request`, { method: 'POST', headers, body }))).status,
    );
  });
});

test.each([
  ['directory', (url) => url === DIRECTORY],
  ['batch', (url) => url !== DIRECTORY],
])('a damaged %s gives a client a valid token or a PqveilError', (_, isDamaged) =>
  check(25, fc.nat(100), fc.integer({ min: 1, max: 255 }), async (at, mask) => {
    const { servers, client } = deploy([{ key: mayo }]);
    const { issuer } = servers;
    servers.issuer = async (request) => {
      const response = await issuer(request);
      if (!isDamaged(request.url) || !response.ok) return response;
      const body = new Uint8Array(await response.arrayBuffer());
      body[at] ^= mask;
      return new Response(body, response);
    };
    const result = await client()(SITE).catch((error) => error);
    expect(result instanceof PqveilError ? 200 : (result.status ?? result)).toBe(200);
  }),
);
