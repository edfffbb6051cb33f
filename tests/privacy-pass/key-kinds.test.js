// Privacy Pass is the same under a default key, a tracing key and a key of format 1.
import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { generateNextKey, privacyPassKey, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import {
  base64Url,
  bearing,
  DIRECTORY,
  deploy,
  ISSUER,
  join,
  mint,
  outcome,
  SITE,
  typeBytes,
} from './support/deployment.js';

const [, stored] = Object.entries(readFixture('deployment').text).find(([name]) => name.endsWith('.key'));
const old = await IssuerKey.fromText(stored);
const plain = await generateNextKey({ beside: [old.publicKey] });
const tracing = await generateNextKey({ beside: [old.publicKey, plain.publicKey], tracing: true });
const all = [plain, tracing, old];

const pool = await VerifierPool.create({ workers: 1 });
afterAll(() => pool.close());
const custom = { verify: ({ publicKey, token, message }) => publicKey.verify({ token, message }) };

/** A showing of the key's own kind, on the input of a Privacy Pass token. */
function ownShowing(key) {
  const message = mint(key).subarray(0, 98);
  const pending = key.publicKey.request({ message, tracing: key.publicKey.tracing });
  return { message, token: pending.finalize(key.issue(pending.request)).show() };
}

describe.each([
  ['its own thread', undefined],
  ['a verifier of its own', custom],
  ['a pool', pool],
])('an origin that verifies in %s', (_, verifier) => {
  test.each([1, 2])('takes batches of %i under every kind of key, side by side', async (batchSize) => {
    const { client, spentTokens } = deploy(
      all.map((key) => ({ key })),
      { origin: { verifier } },
    );
    for (const { keyId } of all.map(({ publicKey }) => publicKey)) {
      expect((await client({ batchSize }, { keyIds: [keyId] })(SITE)).status).toBe(200);
      expect(spentTokens.claim.mock.lastCall[0].keyId).toBe(keyId);
    }
  });

  test('refuses a token with a holder key, whole or cut off, and a traceable one', async () => {
    const { servers, spentTokens } = deploy([{ key: plain }, { key: tracing }], { origin: { verifier } });
    const [held, traceable] = [plain, tracing].map(ownShowing);
    expect([plain.publicKey.verify(held), tracing.publicKey.verify(traceable)]).toEqual([true, true]);
    const cut = { ...held, token: held.token.subarray(0, privacyPassKey(plain.publicKey).sizes.token) };
    for (const { message, token } of [held, cut, traceable])
      expect(await outcome(await servers.site(bearing(join(message, token))))).toEqual([
        401,
        'invalid-token',
      ]);
    expect(spentTokens.claim).not.toHaveBeenCalled();
  });
});

test.each([
  ['verify()', custom],
  ['a pool', pool],
])('%s takes a Privacy Pass token only under privacyPassKey()', async (_, verifier) => {
  for (const key of [plain, tracing]) {
    const whole = mint(key);
    const [message, token] = [whole.subarray(0, 98), whole.subarray(98)];
    const pending = key.publicKey.request({ message, tracing: true });
    const own = pending.finalize(key.issue(pending.request)).show();
    const [publicKey, view] = [key.publicKey, privacyPassKey(key.publicKey)];
    const verdicts = [
      { publicKey: view, token },
      { publicKey, token: own },
      { publicKey, token },
      // With a holder key and a signature that are valid for this message.
      { publicKey, token: join(token, own.subarray(token.length)) },
      { publicKey: view, token: own },
    ].map((options) => verifier.verify({ ...options, message }));
    expect(await Promise.all(verdicts)).toEqual([true, true, false, false, false]);
  }
});

test('one batch may hold requests of both formats, and one for a key that is gone', async () => {
  const { servers, authorize } = deploy([{ key: plain }, { key: old }]);
  const requests = [old, tracing, plain].map(({ publicKey }) => {
    const { request } = privacyPassKey(publicKey).request({ message: 'm' });
    return join(typeBytes(publicKey), Buffer.from(publicKey.keyId.slice(-2), 'hex'), request);
  });
  const content = join(...requests);
  const headers = { 'content-type': 'application/private-token-generic-batch-request' };
  const body = join([0x40, content.length], content);
  const response = await servers.issuer(
    new Request(`${ISSUER}/token-request`, { method: 'POST', headers, body }),
  );
  expect([response.status, authorize.mock.lastCall[0].count]).toEqual([206, 2]);
  const [first, last] = [old.issue(requests[0].subarray(3)), plain.issue(requests[2].subarray(3))];
  const present = [1, ...typeBytes(plain)];
  expect(new Uint8Array(await response.arrayBuffer()).slice(2)).toEqual(
    join(present, first, [0], present, last),
  );
});

test.each([1, 2])('a client with batches of %i gets past the end of a key of format 1', async (batchSize) => {
  const { client, state, spentTokens } = deploy([{ key: old }], { origin: { keyInChallenge: false } });
  const fetch = client({ batchSize });
  for (let count = 0; count < batchSize; count++) await fetch(SITE);
  state.keys = [{ key: plain }];
  expect((await fetch(SITE)).status).toBe(200);
  expect(spentTokens.claim.mock.lastCall[0].keyId).toBe(plain.publicKey.keyId);
});

test('a client passes over a key of a newer format, unless there is no other', async () => {
  const { client, servers } = deploy([{ key: plain }]);
  const { issuer } = servers;
  const directory = await (await issuer(new Request(DIRECTORY))).json();
  const [known] = directory['token-keys'];
  const newer = { ...known, 'token-key': base64Url(join([3], plain.publicKey.toBytes().subarray(1))) };
  const keys = vi.fn().mockReturnValueOnce([newer, known]).mockReturnValue([newer]);
  servers.issuer = async (request) =>
    request.url === DIRECTORY ? Response.json({ ...directory, 'token-keys': keys() }) : issuer(request);
  expect((await client()(SITE)).status).toBe(200);
  await refusal(() => client()(SITE), 'unsupported-version');
});

test.each(Object.keys(TOKEN_TYPES))(
  'four keys of %s, and a token, are within every limit',
  async (scheme) => {
    const keys = [];
    while (keys.length < 4)
      keys.push({ key: await generateNextKey({ beside: keys.map(({ key }) => key.publicKey), scheme }) });
    expect((await deploy(keys).client({ batchSize: 1 })(SITE)).status).toBe(200);
  },
);

test('the next key traces only where that was chosen', async () => {
  const next = async ({ publicKey }, options) =>
    (await generateNextKey({ beside: [publicKey], ...options })).publicKey;
  expect(await next(old)).toMatchObject({ format: 2, tracing: false });
  expect((await next(plain)).tracing).toBe(false);
  expect((await next(tracing)).tracing).toBe(true);
  expect((await next(tracing, { tracing: false })).tracing).toBe(false);
  expect((await next(tracing, { scheme: 'rain-mayo1-fast' })).tracing).toBe(false);
  await refusal(() => next(plain, { tracing: 'yes' }), 'invalid-argument');
});
