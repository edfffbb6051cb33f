import { generateNextKey } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import {
  base64Url,
  bearing,
  DIRECTORY,
  deploy,
  inHours,
  mayo,
  mint,
  SITE,
  uov,
} from './support/deployment.js';

const lastKeyId = ({ claim }) => claim.mock.lastCall[0].keyId;

// A MAYO challenge names its key. A UOV one leaves the choice to the directory.
describe.each([mayo, uov])('$scheme', async (old) => {
  const next = await generateNextKey({ beside: [old.publicKey] });
  const [oldId, nextId] = [old, next].map(({ publicKey }) => publicKey.keyId);
  const overlap = [
    { key: old, notAfter: inHours(2) },
    { key: next, notBefore: inHours(-1) },
  ];

  /** Passes every directory that the issuer sends through `change`. */
  function editDirectory(servers, change) {
    const { issuer } = servers;
    servers.issuer = async (request) =>
      request.url === DIRECTORY
        ? Response.json(change(await (await issuer(request)).json(), request))
        : issuer(request);
  }

  test('a key is listed before it is used, and not once it has expired', async () => {
    const notBefore = new Date(4_000_000_000_000);
    const { servers, state, client, spentTokens } = deploy([{ key: old }, { key: next, notBefore }]);
    const listed = async () => (await (await servers.issuer(new Request(DIRECTORY))).json())['token-keys'];
    expect((await listed()).map((key) => key['not-before'])).toEqual([4_000_000_000, undefined]);
    await client()(SITE);
    expect(lastKeyId(spentTokens)).toBe(oldId);
    state.keys = [{ key: old, notAfter: inHours(-1) }, { key: next }];
    expect((await listed()).map((key) => key['token-key'])).toEqual([base64Url(next.publicKey.toBytes())]);
  });

  test('stocked tokens last through the overlap, and new ones are under the new key', async () => {
    const { state, client, spentTokens, servers } = deploy([{ key: old }]);
    const fetch = client();
    await fetch(SITE);
    state.keys = overlap;
    expect([(await fetch(SITE)).status, lastKeyId(spentTokens)]).toEqual([200, oldId]);
    expect([(await client()(SITE)).status, lastKeyId(spentTokens)]).toEqual([200, nextId]);
    expect((await servers.site(bearing(mint(old)))).status).toBe(200);
  });

  test.each([1, 2, 4])(
    'a client with batches of %i gets past a retirement and a stale cache',
    async (batchSize) => {
      const { state, client, spentTokens, servers } = deploy([{ key: old }]);
      let cached;
      editDirectory(servers, (fresh, { cache }) => {
        if (!cached || cache === 'no-cache') cached = fresh;
        return cached;
      });
      const fetch = client({ batchSize });
      await fetch(SITE);
      state.keys = [{ key: next }];
      expect([(await fetch(SITE)).status, lastKeyId(spentTokens)]).toEqual([200, nextId]);
    },
  );

  test('a client that pins only the old key works through the overlap', async () => {
    const { client, spentTokens } = deploy(overlap);
    expect([(await client({}, { keyIds: [oldId] })(SITE)).status, lastKeyId(spentTokens)]).toEqual([
      200,
      oldId,
    ]);
  });

  test.each([
    ['behind', overlap, 4_000_000_000],
    ['behind, with one key', [{ key: old, notBefore: inHours(-1) }], 4_000_000_000],
    ['ahead', [{ key: old }, { key: next, notBefore: inHours(1) }], 0],
  ])("a client's clock may be %s", async (_, keys, start) => {
    const { client, servers, spentTokens } = deploy(keys);
    editDirectory(servers, (directory) => {
      directory['token-keys'][0]['not-before'] = start;
      return directory;
    });
    expect([(await client()(SITE)).status, lastKeyId(spentTokens)]).toEqual([200, oldId]);
  });
});

test('while the scheme changes, a pinned client answers the challenge that it can', async () => {
  const { client, spentTokens } = deploy([{ key: mayo }, { key: uov, notBefore: inHours(-1) }]);
  await client({}, { keyIds: [mayo.publicKey.keyId] })(SITE);
  expect(lastKeyId(spentTokens)).toBe(mayo.publicKey.keyId);
});
