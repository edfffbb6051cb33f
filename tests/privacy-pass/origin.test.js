import { createOrigin, PqveilError, parseChallenges, privacyPassKey, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import {
  bearing,
  deploy,
  inHours,
  join,
  mayo,
  memoryStore,
  mint,
  NAMES,
  outcome,
  SITE,
  typeBytes,
  uov,
} from './support/deployment.js';

const token = mint(uov);
const context = new Uint8Array(32).fill(1);

test('a request without a token is challenged once for each type, with a key if it is short', async () => {
  const { servers, handler } = deploy([{ key: mayo }, { key: uov }], { origin: { maxAge: 30 } });
  const response = await servers.site(new Request(SITE));
  expect(response.headers.get('cache-control')).toBe('no-store');
  expect(parseChallenges(response.headers.get('www-authenticate'))).toMatchObject([
    { ...NAMES, tokenType: TOKEN_TYPES['mayo1-fast'], tokenKey: mayo.publicKey.toBytes(), maxAge: 30 },
    { ...NAMES, tokenType: TOKEN_TYPES['uov-fast'], tokenKey: undefined },
  ]);
  expect(await outcome(response)).toEqual([401, 'token-required']);
  expect(handler).not.toHaveBeenCalled();
});

test('of simultaneous redemptions one succeeds, and the claim expires with the key', async () => {
  const notAfter = inHours(1);
  const { servers, handler, spentTokens } = deploy([{ key: uov, notAfter }]);
  const responses = await Promise.all(Array.from({ length: 5 }, () => servers.site(bearing(token))));
  expect((await Promise.all(responses.map(outcome))).sort()).toEqual([
    [200, undefined],
    ...Array(4).fill([401, 'already-spent']),
  ]);
  expect(handler).toHaveBeenCalledOnce();
  expect(spentTokens.claim).toHaveBeenCalledWith({
    keyId: uov.publicKey.keyId,
    nonce: token.slice(2, 34),
    expiresAt: notAfter,
  });
});

test('a second credential on the same nonce is the same token', async () => {
  const message = token.subarray(0, 98);
  const pending = privacyPassKey(uov.publicKey).request({ message });
  const twin = join(message, pending.finalize(uov.issue(pending.request)).show());
  const { site } = deploy([{ key: uov }]).servers;
  expect(twin).not.toEqual(token);
  expect((await site(bearing(token))).status).toBe(200);
  expect(await outcome(await site(bearing(twin)))).toEqual([401, 'already-spent']);
});

test('no change to any field is accepted, or spends the token', async () => {
  const { servers, spentTokens } = deploy([{ key: uov }, { key: mayo }]);
  const places = [
    ...Array(101).keys(),
    ...Array.from({ length: 20 }, (_, index) => token.length - 1 - 230 * index),
  ];
  const changed = [
    ...places.map((at) => flipped(token, 8 * at + (at % 8))),
    ...[0, 97, 98, token.length - 1].map((length) => token.subarray(0, length)),
    join(token, [0]),
    join([0x6b, 0x41], token.subarray(2)),
  ];
  for (const each of changed) expect((await servers.site(bearing(each))).status).toBe(401);
  expect(spentTokens.claim).not.toHaveBeenCalled();
  expect((await servers.site(bearing(token))).status).toBe(200);
});

test.each([
  ['another origin', { originNames: ['other.example'] }],
  ['any origin', { originNames: [] }],
  ['this origin and another', { originNames: ['other.example', 'site.example'] }],
  ['another issuer', { issuerName: 'other.example' }],
  ['another type', { tokenType: 2 }],
  ['another context', { redemptionContext: context }],
])('a token for %s is refused', async (_, challenge) => {
  const response = await deploy([{ key: uov }]).servers.site(bearing(mint(uov, challenge)));
  expect(await outcome(response)).toEqual([401, 'invalid-token']);
});

// The issuer signs blindly, so a holder can put any type and key id in a token that verifies.
test.each([
  ["another scheme's type", { tokenType: TOKEN_TYPES[mayo.scheme] }, { type: typeBytes(mayo) }],
  ["another key's id", {}, { keyId: mayo.publicKey.keyId }],
])('a valid token that states %s is refused', async (_, challenge, stated) => {
  const { site } = deploy([{ key: uov }, { key: mayo }]).servers;
  expect(await outcome(await site(bearing(mint(uov, challenge, stated))))).toEqual([401, 'wrong-key']);
});

test('a token of the wrong length does not reach the verifier', async () => {
  const { site } = deploy([{ key: uov }], { origin: { verifier: { verify: () => true } } }).servers;
  for (const each of [token.subarray(0, -1), join(token, [0])]) {
    expect(await outcome(await site(bearing(each)))).toEqual([401, 'invalid-token']);
  }
});

test('a token of a retired, a future or an unknown key is refused', async () => {
  for (const entries of [[{ key: uov, notAfter: inHours(-1) }], [{ key: uov, notBefore: inHours(1) }], []]) {
    const { site } = deploy([...entries, { key: mayo }]).servers;
    expect(await outcome(await site(bearing(token)))).toEqual([401, 'wrong-key']);
  }
});

test('a redemption context ties a token to a request', async () => {
  const redemptionContext = (request) => new Uint8Array(32).fill(new URL(request.url).pathname.length);
  const { site } = deploy([{ key: uov }], { origin: { redemptionContext } }).servers;
  const { headers } = bearing(mint(uov, { redemptionContext: context }));
  expect((await site(bearing(token))).status).toBe(401);
  expect((await site(new Request(`${SITE}/other`, { headers }))).status).toBe(401);
  expect((await site(new Request(SITE, { headers }))).status).toBe(200);
});

const fail = () => Promise.reject(new Error('secret detail'));

test.each([
  ['the store fails', { spentTokens: { claim: fail } }],
  ['the verifier fails', { verifier: { verify: fail } }],
  ['no key is in force', { keys: [] }],
  ['the schedule fails', { keys: fail }],
  ['the context hook gives nothing', { redemptionContext: () => undefined }],
  ['the context hook gives no bytes', { redemptionContext: () => new Uint8Array() }],
])('when %s the answer is 503, and the handler does not run', async (_, origin) => {
  const { servers, handler, onError } = deploy([{ key: uov }], { origin });
  const response = await servers.site(bearing(token));
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '1']);
  expect(await response.text()).not.toContain('secret');
  expect(onError).toHaveBeenCalledOnce();
  expect(handler).not.toHaveBeenCalled();
});

test('a busy verifier gives 503 without a report', async () => {
  const verifier = { verify: () => Promise.reject(new PqveilError('busy', 'Full.')) };
  const { servers, onError } = deploy([{ key: uov }], { origin: { verifier } });
  expect(await outcome(await servers.site(bearing(token)))).toEqual([503, 'busy']);
  expect(onError).not.toHaveBeenCalled();
});

test.each([{ spentTokens: { claim: () => ({ rowCount: 0 }) } }, { verifier: { verify: () => 'false' } }])(
  'only true is a yes: %#',
  async (origin) => {
    expect((await deploy([{ key: uov }], { origin }).servers.site(bearing(token))).status).toBe(401);
  },
);

test('mistaken options are refused at once', async () => {
  const keys = [{ publicKey: uov.publicKey }];
  const create = (options) => () => createOrigin({ ...NAMES, keys, spentTokens: memoryStore(), ...options });
  const mistakes = [
    { spentTokens: undefined },
    { originNames: 'site.example' },
    { issuerName: 'https://a' },
    { keyInChallenge: 'false' },
    { keys: [{ publicKey: uov }] },
  ];
  for (const options of mistakes) await refusal(create(options), 'invalid-argument');
  await refusal(create({ origins: [] }), 'unknown-option');
});

test('a token whose request was dropped while it waited for a verifier is not spent', async () => {
  const dropped = new AbortController();
  const verifier = {
    verify({ publicKey, ...proof }) {
      dropped.abort();
      return publicKey.verify(proof);
    },
  };
  const { servers, handler, onError } = deploy([{ key: uov }], { origin: { verifier } });
  const response = await servers.site(new Request(bearing(token), { signal: dropped.signal }));
  expect(await outcome(response)).toEqual([503, 'unavailable']);
  expect([handler.mock.calls, onError.mock.calls]).toEqual([[], []]);
  expect((await servers.site(bearing(token))).status).toBe(200);
});
