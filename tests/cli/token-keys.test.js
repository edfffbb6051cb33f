// Where the library's Privacy Pass servers meet the command: its key folder, and a quota as its hook.

import { copyFileSync, cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { followKeyFolder, followKeySchedule } from 'pqveil/node';
import { createClient, createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { afterAll, expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { ISSUER, memoryStore, NAMES, SITE } from '../privacy-pass/support/deployment.js';
import { refusal } from '../support/checks.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const { json, path, read, serve, write } = shellIn(temporaryFolders()());
const controller = new AbortController();
afterAll(() => controller.abort());
const following = { type: 'issuer', signal: controller.signal };
const newStore = () => ({ ...memoryStore(), id: crypto.randomUUID() });
const [{ keyId: firstId }] = (await json('rotate keys')).keys;

test('both follow a rotation, and each key is tied to the store', async () => {
  const spentTokens = newStore();
  const secretKeys = await followKeyFolder({ ...following, folder: path('keys') });
  const keys = await followKeySchedule({ ...following, path: path('keys'), spentTokens });
  const issuer = createIssuer({ keys: secretKeys, authorize: () => true });
  const site = createOrigin({ ...NAMES, keys, spentTokens }).protect(() => new Response());
  function fetch(input, init) {
    const request = new Request(input, init);
    return (request.url.startsWith(ISSUER) ? issuer : site)(request);
  }
  const visit = () =>
    createClient({ issuers: [{ url: ISSUER, trustDirectory: true }], batchSize: 1, fetch })(SITE);
  await visit();

  const [{ keyId }] = (await json('rotate keys --start-in 0')).keys;
  // The directory rounds a start up to a whole second.
  const isServed = async (each) => Date.now() > Math.ceil((await each())[0].notBefore / 1000) * 1000;
  for (const each of [secretKeys, keys]) {
    await expect.poll(each, { timeout: 60_000 }).toHaveLength(2);
    await expect.poll(() => isServed(each), { timeout: 60_000 }).toBe(true);
  }
  expect((await visit()).status).toBe(200);
  expect(spentTokens.claim.mock.calls.map(([token]) => token.keyId)).toEqual([firstId, keyId]);
  expect(read(`keys/verifier/${keyId}.store`)).toBe(`${spentTokens.id}\n`);
  const other = { ...following, path: path('keys/schedule.json'), spentTokens: newStore() };
  await refusal(() => followKeySchedule(other), 'wrong-store');
});

test('an origin needs only the schedule, and writes nothing when its store is pinned', async () => {
  mkdirSync(path('copy'));
  copyFileSync(path('keys/schedule.json'), path('copy/schedule.json'));
  const spentTokens = newStore();
  const options = { ...following, path: path('copy'), spentTokens };
  const keys = await followKeySchedule({ ...options, storeId: spentTokens.id });
  expect((await keys()).at(-1).publicKey.keyId).toBe(firstId);
  expect(readdirSync(path('copy'))).toEqual(['schedule.json']);

  await refusal(() => followKeySchedule({ ...options, storeId: crypto.randomUUID() }), 'wrong-store');
  await refusal(() => followKeySchedule({ ...options, spentTokens: undefined }), 'invalid-argument');
  await refusal(() => followKeySchedule({ ...options, schema: {} }), 'unknown-option');
  await refusal(() => followKeySchedule({ path: path('copy') }), 'wrong-kind', /type: 'issuer'/);
  await refusal(() => followKeyFolder({ folder: path('keys') }), 'invalid-argument', /'issuer'/);
});

test("a quota serves as the command's hook, also from another copy of the package", async () => {
  for (const name of ['package.json', 'dist'])
    cpSync(join(root, name), path(`node_modules/pqveil/${name}`), { recursive: true });
  symlinkSync(join(root, 'node_modules/better-sqlite3'), path('node_modules/better-sqlite3'), 'junction');
  write(
    'quota.mjs',
    `import { SqliteSpentTokens } from 'pqveil/sqlite';
    const store = await SqliteSpentTokens.open({ path: 'issuer.db' });
    const limit = (account) => Number(account === 'alice');
    export default store.quota({ limit, per: 'day', account: ({ headers }) => headers.get('x-account') });`,
  );
  const issuer = await serve('issuer --keys keys --hook quota.mjs');
  const spentTokens = newStore();
  const options = { ...following, path: path('copy'), spentTokens, storeId: spentTokens.id };
  const origin = createOrigin({ ...NAMES, keys: await followKeySchedule(options), spentTokens });
  const site = origin.protect(() => new Response());
  const visit = (headers) =>
    createClient({
      issuers: [{ url: issuer.url, name: NAMES.issuerName, keyIds: [firstId], headers }],
      fetch: (input, init) => (input.url?.startsWith(SITE) ? site(input) : fetch(input, init)),
    })(SITE);
  expect((await visit({ 'x-account': 'alice' })).status).toBe(200);
  await expect(visit({ 'x-account': 'bob' })).rejects.toMatchObject({
    code: 'rate-limited',
    retryAfter: expect.any(Number),
  });
  await refusal(() => visit({}), 'forbidden');
  expect(await issuer.stop()).toBe(0);
});
