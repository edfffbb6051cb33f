// How many tokens a site can make a client spend or fetch, and which go first.
import { createOrigin, generateNextKey } from 'pqveil/privacy-pass';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  DIRECTORY,
  deploy,
  echo,
  inHours,
  mayo,
  memoryStore,
  NAMES,
  outcome,
  SITE,
  uov,
} from './support/deployment.js';

const counts = (authorize) => authorize.mock.calls.map(([{ count }]) => count);
const keysSpent = ({ claim }) => claim.mock.calls.map(([{ keyId }]) => keyId);

function moveClock(hours) {
  vi.setSystemTime(inHours(hours));
  onTestFinished(() => void vi.useRealTimers());
}

test.each(['POST', 'PUT', 'PATCH', 'DELETE'])(
  'a %s that was resent on its way is not paid for again',
  async (method) => {
    const { client, servers, handler } = deploy([{ key: uov }]);
    const { site } = servers;
    servers.site = (request) => site(request.clone()).then(() => site(request));
    expect(await outcome(await client()(SITE, { method }))).toEqual([401, 'already-spent']);
    expect(handler).toHaveBeenCalledOnce();
  },
);

test.each([
  ['list of origins', (turn) => ({ originNames: ['site.example', `${turn}.example`] })],
  [
    "spelling of the issuer's name",
    (turn) => ({
      issuerName: [...'issuer.example']
        .map((letter, at) => ((turn >> at) & 1 ? letter.toUpperCase() : letter))
        .join(''),
    }),
  ],
])('a site that varies its %s draws one batch, and then a token for each try', async (_, vary) => {
  const { client, servers, authorize } = deploy([{ key: uov }]);
  let turn = 0;
  const options = { ...NAMES, keys: [{ publicKey: uov.publicKey }], spentTokens: memoryStore() };
  servers.site = (request) => createOrigin({ ...options, ...vary(turn++) }).protect(echo)(request);
  const fetch = client({ batchSize: 10 });
  for (let visit = 0; visit < 5; visit++) await fetch(SITE);
  expect(counts(authorize)).toEqual([10, ...Array(9).fill(1)]);
  moveClock(1.1);
  await fetch(SITE);
  expect(counts(authorize).slice(10)).toEqual([10, 1]);
});

test('a site that keeps changing keys wastes one batch', async () => {
  const keys = [mayo, await generateNextKey({ beside: [mayo.publicKey] })];
  const { client, servers, authorize } = deploy(keys.map((key) => ({ key })));
  let turn = 0;
  servers.site = (request) => {
    const { publicKey } = keys[turn++ % 2];
    return createOrigin({ ...NAMES, keys: [{ publicKey }], spentTokens: memoryStore() }).protect(echo)(
      request,
    );
  };
  const fetch = client({ batchSize: 4 });
  for (let visit = 0; visit < 2; visit++) await fetch(SITE);
  expect(counts(authorize)).toEqual([4, 1, 1, 1]);
});

test("one site's unused tokens do not shrink another's batch", async () => {
  const { client, servers, authorize } = deploy([{ key: uov }]);
  const options = { ...NAMES, keys: [{ publicKey: uov.publicKey }], spentTokens: memoryStore() };
  servers.site = (request) =>
    createOrigin({ ...options, originNames: [new URL(request.url).host] }).protect(echo)(request);
  const fetch = client({ batchSize: 3 });
  for (const url of [SITE, 'https://other.example']) await fetch(url);
  expect(counts(authorize)).toEqual([3, 3]);
});

test("while the scheme changes, the old key's stock goes first", async () => {
  const { client, state, spentTokens } = deploy([{ key: uov }]);
  const fetch = client();
  await fetch(SITE);
  state.keys = [
    { key: uov, notAfter: inHours(1) },
    { key: mayo, notBefore: inHours(-1) },
  ];
  for (let visit = 0; visit < 2; visit++) await fetch(SITE);
  expect(keysSpent(spentTokens)).toEqual([uov, uov, mayo].map(({ publicKey }) => publicKey.keyId));
});

test('an expired token is not sent, so a POST gets past a retirement', async () => {
  // The schedule's dates must be of the class that stands in for Date.
  moveClock(0);
  const next = await generateNextKey({ beside: [uov.publicKey] });
  const { client, spentTokens } = deploy([
    { key: uov, notAfter: inHours(2) },
    { key: next, notBefore: inHours(1) },
  ]);
  const fetch = client();
  await fetch(SITE);
  moveClock(3);
  expect((await fetch(SITE, { method: 'POST' })).status).toBe(200);
  expect(keysSpent(spentTokens)).toEqual([uov, next].map(({ publicKey }) => publicKey.keyId));
});

const directoryReads = (sent) => sent.filter(({ url }) => url === DIRECTORY).length;

test("a resent request does not cost the old key's stock", async () => {
  const { client, servers, state, spentTokens, sent } = deploy([{ key: uov }]);
  const fetch = client({ batchSize: 3 });
  await fetch(SITE);
  const next = await generateNextKey({ beside: [uov.publicKey] });
  state.keys = [
    { key: uov, notAfter: inHours(1) },
    { key: next, notBefore: inHours(-1) },
  ];
  const { site } = servers;
  servers.site = (request) => site(request.clone()).then(() => site(request));
  expect(await outcome(await fetch(SITE, { method: 'POST' }))).toEqual([401, 'already-spent']);
  servers.site = site;
  expect((await fetch(SITE)).status).toBe(200);
  expect([keysSpent(spentTokens).at(-1), directoryReads(sent)]).toEqual([uov.publicKey.keyId, 1]);
});

test.each(['alone', 'beside a newer one'])(
  'a key that is extended %s keeps its stock, for one more look at the directory',
  async (how) => {
    moveClock(0);
    const { client, state, authorize, sent } = deploy([{ key: uov, notAfter: inHours(1) }]);
    const fetch = client({ batchSize: 4 });
    await fetch(SITE);
    state.keys = [{ key: uov, notAfter: inHours(9) }];
    if (how !== 'alone')
      state.keys.push({ key: await generateNextKey({ beside: [uov.publicKey] }), notBefore: inHours(1) });
    moveClock(2);
    for (let visit = 0; visit < 3; visit++) expect((await fetch(SITE)).status).toBe(200);
    expect([counts(authorize), directoryReads(sent)]).toEqual([[4], 2]);
  },
);

test('a client whose clock is fast does not ask the directory at each spend', async () => {
  const { client, servers, sent } = deploy([{ key: uov }]);
  const { issuer } = servers;
  servers.issuer = async (request) => {
    if (request.url !== DIRECTORY) return issuer(request);
    const directory = await (await issuer(request)).json();
    directory['token-keys'][0]['not-after'] = Math.floor(inHours(-1) / 1000);
    return Response.json(directory);
  };
  const fetch = client({ batchSize: 4 });
  for (let visit = 0; visit < 4; visit++) expect((await fetch(SITE)).status).toBe(200);
  expect(directoryReads(sent)).toBe(1);
});
