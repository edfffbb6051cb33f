// Keys of credentials and balances: their files, their folders, and the servers that follow those.

import { existsSync, readdirSync } from 'node:fs';
import { BalanceKey, HolderSecret, IssuerKey, IssuerPublicKey } from 'pqveil/credential';
import { createBalanceServer, createCredentialClient } from 'pqveil/credential/http';
import { followKeyFolder, followKeySchedule } from 'pqveil/node';
import { VerifierPool } from 'pqveil/pool';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { preciousKindAt, readSchemaFile } from '../../dist/cli/core.js';
import { refusal } from '../support/checks.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const { run, json, path, read, write } = shellIn(temporaryFolders()());
const schema = { born: 'date', city: ['Köln', 'a":{'], name: { string: 4 }, points: 16 };
const schemaText = JSON.stringify(schema, null, 2);
write('schema.json', schemaText.replace('16', '"uint16"'));
const [records, otherRecords] = [{ id: crypto.randomUUID() }, { id: crypto.randomUUID() }];
const utf16 = () => Buffer.from(`\ufeff${schemaText}`, 'utf16le');

function untilTheEnd() {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  return controller.signal;
}

test.each([
  ['a byte-order mark and CRLF', `\ufeff${schemaText.replaceAll('\n', '\r\n')}\r\n`],
  ['UTF-16', utf16()],
  ['big-endian UTF-16', utf16().swap16()],
])('a schema is read with %s', async (_, data) => {
  write('saved.json', data);
  expect(await readSchemaFile(path('saved.json'))).toEqual(schema);
});

test.each([
  [Buffer.from(schemaText, 'latin1'), 'Save it as UTF-8'],
  ['{"born":"date",}', 'stray commas'],
  ['["born"]', 'an object of attributes'],
  ['{"a":{"string":1},"b":{"string":1},"\\u0062":4}', 'twice'],
])('bad schema %# is refused', async (data, cause) => {
  write('bad.json', data);
  await expect(readSchemaFile(path('bad.json'))).rejects.toThrow(cause);
});

test('keygen makes a credential key, which inspect describes and --force spares', async () => {
  const line = 'keygen credential --name id.example --schema schema.json --out card';
  const { keyId } = await json(line);
  const text = read('card.key');
  expect((await IssuerKey.fromText(text, { schema })).publicKey.keyId).toBe(keyId);
  expect((await IssuerPublicKey.fromText(read('card.pub'))).keyId).toBe(keyId);
  const described = { status: 0, type: 'credential', scheme: 'uov-fast', keyId, name: 'id.example', schema };
  expect(await json('inspect card.key')).toEqual({ ...described, secret: true });
  expect(await json(`${line} --force`)).toMatchObject({ status: 3, code: 'exists' });
  expect(read('card.key')).toBe(text);
  expect(await json('inspect card.pub')).toEqual({ ...described, secret: false });
});

test("inspect prints no secret of a holder's, and no control character of a name", async () => {
  const [secret, key] = [await HolderSecret.generate(), await BalanceKey.generate({ name: 'a\x1b[2J\nb' })];
  write('holder.txt', secret.toText());
  write('odd.pub', key.publicKey.toText());
  expect(await json('inspect holder.txt')).toEqual({ status: 0, type: 'holder', secret: true });
  expect((await run('inspect odd.pub')).stdout).toContain('a\\u001b[2J\\u000ab\n');

  const long = await IssuerKey.generate({ name: 'a'.repeat(255), schema });
  const pending = key.publicKey.request({ amount: 1 });
  for (const data of [secret.toText(), key.toText(), secret.toBytes(), long.toBytes(), pending.toBytes()]) {
    write('kept', data);
    expect(preciousKindAt(path('kept'))).toMatch(/secret of .*balance/);
  }
});

test('a rotation keeps the name and the schema, and servers follow it', async () => {
  await json('rotate cards --type credential --name id.example --schema schema.json');
  const signal = untilTheEnd();
  const options = { folder: path('cards'), type: 'credential', schema, records, signal };
  const listeners = process.listenerCount('SIGTERM');
  const secretKeys = await followKeyFolder(options);
  const publicKeys = await followKeySchedule({ path: path('cards/schedule.json'), signal });
  expect(process.listenerCount('SIGTERM')).toBe(listeners);

  const rotated = await json('rotate cards --start-in 0 --schema schema.json');
  expect(rotated).toMatchObject({ keyType: 'credential', name: 'id.example', schema });
  const ids = rotated.keys.map(({ keyId }) => keyId);
  const idsOf = async (keys) => (await keys()).map(({ key, publicKey = key.publicKey }) => publicKey.keyId);
  await expect.poll(() => idsOf(publicKeys), { timeout: 60_000 }).toEqual(ids);
  // The new key has no store yet, and must not be given the wrong one.
  await refusal(() => followKeyFolder({ ...options, records: otherRecords }), 'wrong-store', /pseudonyms/);
  await expect.poll(() => idsOf(secretKeys), { timeout: 60_000 }).toEqual(ids);
  expect(read(`cards/verifier/${ids[0]}.store`)).toBe(`${records.id}\n`);

  const secret = await HolderSecret.generate();
  const attributes = { born: '2000-01-01', city: 'Köln', name: 'Al', points: 1 };
  const [first, second] = (await secretKeys()).map(({ key }) => {
    const pending = key.publicKey.request({ secret, attributes });
    const response = key.issue(pending.request, { attributes, holderId: pending.holderId });
    return pending.finalize(response).show({ policy: { pseudonym: { scope: 'forum.example' } } }).tag;
  });
  expect(first).toMatch(/^[\da-f]{64}$/);
  expect(second).toBe(first);

  write('other.json', '{"born":"date"}');
  for (const flags of ['--name other.example', '--schema other.json', '--type issuer'])
    expect((await json(`rotate cards ${flags}`)).message).toContain('needs another folder');
  await refusal(() => followKeyFolder({ ...options, type: 'balance' }), 'wrong-kind');
  await expect(followKeyFolder({ ...options, schema: { born: 'date' } })).rejects.toThrow(/schema|attribute/);
  for (const server of ['issuer --open', 'verifier --issuer-name a --origin-name b'])
    expect(await json(`serve ${server} --keys cards --port 0`)).toMatchObject({
      code: 'wrong-kind',
      message: expect.stringContaining('pqveil/credential/http'),
    });
});

test('a balance that was bought before a rotation is spent after it', async () => {
  await json('rotate credits --type balance --name shop.example');
  const store = await SqliteSpentTokens.open({ path: path('shop.db') });
  const verifier = await VerifierPool.create({ workers: 1 });
  onTestFinished(() => Promise.all([store.close(), verifier.close()]));
  const keys = await followKeyFolder({
    folder: path('credits'),
    type: 'balance',
    records: store,
    signal: untilTheEnd(),
  });
  const origin = 'https://shop.example';
  const authorize = ({ order }) => ({ orderId: order, amount: 10 });
  const shop = createBalanceServer({ origin, keys, records: store, verifier, authorize });
  const article = shop.charge({ price: 3 }, (_, { amount }) => new Response(`paid ${amount}`));
  function fetch(input, init) {
    const request = new Request(input, init);
    return request.url.endsWith('/article') ? article(request) : shop.handle(request);
  }
  const client = createCredentialClient({ fetch });
  expect(await client.buy({ url: origin, trustDirectory: true }, { order: 'first' })).toBe(10);

  await json('rotate credits --start-in 0');
  await expect.poll(keys, { timeout: 60_000 }).toHaveLength(2);
  expect(await (await client.fetch(`${origin}/article`)).text()).toBe('paid 3');
});

test('no balance key ends without --void-balances', async () => {
  await json('rotate shop --type balance --name shop.example');
  expect((await json('rotate shop')).keys).toMatchObject([
    { status: 'pending', notAfter: null },
    { status: 'active', notAfter: null },
  ]);
  const controller = new AbortController();
  const options = { folder: path('shop'), type: 'balance', records, signal: controller.signal };
  const keys = await followKeyFolder({ ...options, storeId: records.id });
  expect((await keys()).map(({ key }) => key instanceof BalanceKey)).toEqual([true, true]);
  expect(existsSync(path('shop/verifier'))).toBe(false);
  await refusal(() => followKeyFolder({ ...options, storeId: otherRecords.id }), 'wrong-store');
  await refusal(() => followKeyFolder({ ...options, folder: path('absent') }), 'read-failed');
  controller.abort();
  await refusal(keys, 'unavailable');

  expect(await json('rotate shop --overlap 30d')).toMatchObject({
    status: 2,
    message: expect.stringContaining('--void-balances'),
  });
  const { advice, keys: ending } = await json('rotate shop --start-in 0 --overlap 30d --void-balances');
  expect(advice).toContain(`${ending[2].keyId} is void from ${ending[2].notAfter}`);

  // Once every key has ended, the newest still names the issuer.
  const schedule = JSON.parse(read('shop/schedule.json'));
  schedule.keys = schedule.keys.map(({ publicKey }) => ({ publicKey, notAfter: '2020-01-01T00:00:00Z' }));
  write('shop/schedule.json', JSON.stringify(schedule));
  await json('prune shop');
  expect(readdirSync(path('shop')).sort()).toEqual([`${ending[0].keyId}.key`, 'schedule.json']);
});

test.each(['ID.example', 'https://id.example', 'id.example:443'])(
  'no key is made for %s, which no wallet could pin',
  async (name) => {
    expect((await run(`keygen balance --name ${name} --out unnamed`)).stderr).toMatch(
      /--name must be a host/,
    );
  },
);
