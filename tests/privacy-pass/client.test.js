import { Credential } from 'pqveil/blind';
import { createClient, generateNextKey } from 'pqveil/privacy-pass';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { DIRECTORY, deploy, endless, ISSUER, mayo, mint, SITE, uov } from './support/deployment.js';

const counts = (authorize) => authorize.mock.calls.map(([{ count }]) => count);

describe('the stock', () => {
  test('prepares its next token during a pause', async () => {
    const [prepare, show] = ['prepare', 'show'].map((method) => vi.spyOn(Credential.prototype, method));
    onTestFinished(() => vi.restoreAllMocks());
    const fetch = deploy([{ key: uov }]).client({ batchSize: 3 });
    await fetch(SITE);
    await vi.waitFor(() => expect(prepare).toHaveBeenCalled(), 5000);
    expect((await fetch(SITE)).status).toBe(200);
    expect(show).toHaveBeenLastCalledWith({ prepared: expect.any(Uint8Array) });
  });

  test('prepares nothing while a queued call waits for the issuer', async () => {
    const longestPause = () => new Promise((resolve) => setTimeout(resolve, 500));
    // The clients of earlier tests may have a proof to prepare.
    await longestPause();
    const prepare = vi.spyOn(Credential.prototype, 'prepare');
    onTestFinished(() => vi.restoreAllMocks());
    const { client, servers, authorize } = deploy([{ key: uov }], { origin: { originNames: [] } });
    const fetch = client();
    const { site } = servers;
    const other = deploy([{ key: uov }]).servers.site;
    servers.site = (request) => (request.url.endsWith('/other') ? other : site)(request);
    let preparedMeanwhile;
    authorize.mockReturnValueOnce(true).mockImplementationOnce(async () => {
      const before = prepare.mock.calls.length;
      await longestPause();
      preparedMeanwhile = prepare.mock.calls.length - before;
      return true;
    });
    await Promise.all([fetch(SITE), fetch(`${SITE}/other`)]);
    expect(preparedMeanwhile).toBe(0);
  });

  test('is shared by simultaneous requests, and refilled when empty', async () => {
    const { client, authorize, sent } = deploy([{ key: uov }]);
    const fetch = client({ batchSize: 3 });
    const responses = await Promise.all(Array.from({ length: 4 }, () => fetch(SITE)));
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    expect(counts(authorize)).toEqual([3, 3]);
    expect(sent.filter(({ url }) => url === DIRECTORY)).toHaveLength(1);
  });

  test('keeps what a partial batch gave, and passes on a refusal', async () => {
    const { client, authorize } = deploy([{ key: uov }]);
    authorize.mockReturnValueOnce(2).mockReturnValue(false);
    const fetch = client({ batchSize: 3 });
    expect([(await fetch(SITE)).status, (await fetch(SITE)).status]).toEqual([200, 200]);
    await refusal(() => fetch(SITE), 'forbidden');
  });

  test('holds nothing for a challenge with a context', async () => {
    const origin = { redemptionContext: () => new Uint8Array(32) };
    const { client, authorize } = deploy([{ key: uov }], { origin });
    expect((await client()(SITE)).status).toBe(200);
    expect(counts(authorize)).toEqual([1]);
  });

  test('loses only two tokens to an origin that refuses everything', async () => {
    const { client, authorize, spentTokens } = deploy([{ key: uov }]);
    spentTokens.claim.mockReturnValue(false);
    expect((await client({ batchSize: 3 })(SITE)).status).toBe(401);
    expect(spentTokens.claim).toHaveBeenCalledTimes(2);
    expect(counts(authorize)).toEqual([3]);
  });

  test("pays once for an application's own 401", async () => {
    const { client, handler } = deploy([{ key: uov }]);
    handler.mockImplementation(() => new Response(null, { status: 401 }));
    expect((await client()(SITE)).status).toBe(401);
    expect(handler).toHaveBeenCalledOnce();
  });

  test('comes after a token source', async () => {
    const { client, authorize } = deploy([{ key: uov }]);
    const fetch = client({ tokens: { takeToken: vi.fn().mockResolvedValueOnce(mint(uov)) } });
    expect([(await fetch(SITE)).status, counts(authorize)]).toEqual([200, []]);
    expect([(await fetch(SITE)).status, counts(authorize)]).toEqual([200, [2]]);
  });
});

test.each([
  ['https://site.example', { originNames: ['SITE.example:443'] }, 200],
  ['http://site.example', { originNames: ['site.example:80'] }, 200],
  ['https://other.example', { originNames: [] }, 200],
  ['https://other.example', {}, 401],
  ['https://site.example:8443', {}, 401],
  ['http://site.example', {}, 401],
  ['https://site.example', { originNames: ['site.example:0443'] }, 200],
  ['https://site.example', { issuerName: 'ISSUER.example:443' }, 200],
  ['https://site.example', { issuerName: 'issuer.example:8443' }, 401],
  ['https://site.example', { issuerName: 'other.example' }, 401],
])('%s with a challenge of %j ends in %i', async (url, origin, status) => {
  const { client, sent } = deploy([{ key: uov }], { origin });
  expect((await client()(url)).status).toBe(status);
  expect(sent).toHaveLength(status === 200 ? 4 : 1);
});

test("an issuer's name with port 443 answers a challenge that leaves the port out", async () => {
  const { client } = deploy([{ key: uov }]);
  expect((await client({}, { name: 'issuer.example:443' })(SITE)).status).toBe(200);
});

test.each(['header', 'body'])(
  'credentials go only with token requests, and referrers nowhere (%s)',
  async (transport) => {
    const { client, sent } = deploy([{ key: uov }]);
    await client({ transport }, { headers: { 'x-key': 'secret' } })(SITE, { referrerPolicy: 'no-referrer' });
    expect(sent.filter(({ headers }) => headers.has('x-key')).map(({ url }) => url)).toEqual([
      `${ISSUER}/token-request`,
    ]);
    expect(sent.slice(1).map(({ referrerPolicy }) => referrerPolicy)).toEqual(Array(3).fill('no-referrer'));
    expect(sent[1].credentials).toBe('omit');
  },
);

describe('keys', () => {
  test('are pinned, unless the directory is trusted in so many words', async () => {
    for (const trustDirectory of [undefined, false, 'yes'])
      await refusal(
        () => createClient({ issuers: [{ url: ISSUER, trustDirectory }] }),
        'invalid-argument',
        /trustDirectory/,
      );
    const { client } = deploy([{ key: uov }]);
    await refusal(
      () => client({}, { keyIds: [mayo.publicKey.keyId], trustDirectory: true })(SITE),
      'untrusted-key',
    );
  });

  test('only a pinned one is used', async () => {
    const { client, authorize } = deploy([{ key: uov }]);
    await refusal(() => client({}, { keyIds: [mayo.publicKey.keyId] })(SITE), 'untrusted-key');
    await refusal(() => client({}, { keyIds: [] })(SITE), 'untrusted-key');
    expect(authorize).not.toHaveBeenCalled();
    expect((await client({}, { keyIds: [uov.publicKey.keyId.toUpperCase()] })(SITE)).status).toBe(200);
  });

  test("an origin's key must be in the directory", async () => {
    const { publicKey } = await generateNextKey({ beside: [] });
    const { client, authorize } = deploy([{ key: mayo }], { origin: { keys: [{ publicKey }] } });
    await refusal(() => client()(SITE), 'wrong-key');
    expect(authorize).not.toHaveBeenCalled();
  });

  test('a fifth in one day is refused', async () => {
    const { client, state } = deploy([]);
    const fetch = client({ batchSize: 1 });
    const withNewKey = async () => {
      state.keys = [{ key: await generateNextKey({ beside: [] }) }];
      return fetch(SITE);
    };
    for (let count = 0; count < 4; count++) expect((await withNewKey()).status).toBe(200);
    await refusal(withNewKey, 'too-many-keys');
  });
});

const withKeys = (change) => (good) =>
  Response.json({ ...good, 'token-keys': change(good['token-keys'][0]) });

test.each([
  ['five keys', 'too-many-keys', withKeys((key) => Array(5).fill(key))],
  ['a key under another type', 'malformed', withKeys((key) => [{ ...key, 'token-type': 0x6b42 }])],
  ['only foreign keys', 'wrong-key', withKeys(() => [null, { 'token-type': 2, 'token-key': '' }])],
  [
    'a request URI elsewhere',
    'malformed',
    (good) => Response.json({ ...good, 'issuer-request-uri': `${SITE}/collect` }),
  ],
  ['no JSON', 'malformed', () => new Response('{')],
  ['a web page', 'http-error', () => new Response('', { headers: { 'content-type': 'text/html' } })],
  ['no end', 'too-large', () => new Response(endless().body)],
])('a directory with %s is refused', async (_, code, answer) => {
  const { client, servers, sent } = deploy([{ key: mayo }]);
  const good = await (await servers.issuer(new Request(DIRECTORY))).json();
  servers.issuer = async () => answer(good);
  await refusal(() => client()(SITE), code);
  expect(sent.filter(({ method }) => method === 'POST')).toEqual([]);
});

test('an abort ends a call that waits behind another, and costs no token', async () => {
  const { client, authorize, handler, sent } = deploy([{ key: uov }]);
  let allow;
  authorize.mockReturnValueOnce(new Promise((resolve) => (allow = resolve)));
  const fetch = client();
  const first = fetch(SITE);
  await vi.waitFor(() => expect(authorize).toHaveBeenCalled(), { timeout: 30_000 });
  const controller = new AbortController();
  const second = fetch(SITE, { signal: controller.signal });
  await vi.waitFor(() => expect(sent).toHaveLength(4), { timeout: 30_000 });
  setTimeout(() => controller.abort('enough'), 20);
  await expect(second).rejects.toBe('enough');
  allow(true);
  await Promise.all([first, fetch(SITE)]);
  expect([handler.mock.calls.length, counts(authorize)]).toEqual([2, [2]]);
});

test('mistaken options are refused at once', async () => {
  const issuers = [{ url: ISSUER, trustDirectory: true }];
  const mistakes = [
    {},
    { issuers, batchSize: 0 },
    { issuers: [{ ...issuers[0], credentials: true }] },
    { issuers, transport: 'cookie' },
    { issuers: [{ url: ISSUER, trustDirectory: true, headers: { 'a b': 'c' } }] },
    ...['issuer.example', 'https://a b', 'https://user:secret@issuer.example'].map((url) => ({
      issuers: [{ url, trustDirectory: true }],
    })),
  ];
  for (const options of mistakes) await refusal(() => createClient(options), 'invalid-argument');
  await refusal(() => createClient({ issuers: [{ url: ISSUER, keys: [] }] }), 'unknown-option');
});
