import { readFileSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { shellIn } from './support.js';

const { json, path, read, write } = shellIn(temporaryFolders()(), requireNode24());
const bytesOf = (name) => readFileSync(path(name));
await json('keygen signing --out a');
await json('party create p --index 0 --party a:1 --party b:1 --party c:1 --clients https://a.example:2');
const [{ keyId }] = (await json('rotate keys')).keys;
write('file', 'the minutes');

const WRITERS = {
  sign: 'sign file --key a.key --out target.key',
  keygen: 'keygen signing --out target',
  export: 'party request export --servers absent --user alice --out target.key',
};

test.each([
  ['identity.key', bytesOf('p/identity.key')],
  ['https.key', bytesOf('p/https.key')],
  ['credential.txt', bytesOf('p/credential.txt')],
  ['a credential in UTF-16', Buffer.from(`\ufeff${read('p/credential.txt')}`, 'utf16le')],
  ['a pin', bytesOf('p/party-0.crt')],
  ['party.json', bytesOf('p/party.json')],
  ['schedule.json', bytesOf('keys/schedule.json')],
  ['a database', Buffer.from('SQLite format 3\0\x10\0')],
  ["a key's bytes", Buffer.from((await IssuerKey.generate()).toBytes())],
  ['a key', bytesOf('a.key'), 'keygen'],
  ['an export', Buffer.from(`${'ab'.repeat(32)}\n`.repeat(2)), 'export'],
])('--force spares %s', async (_, data, own) => {
  write('target.key', data);
  const others = Object.keys(WRITERS).filter((name) => name !== own);
  for (const result of await Promise.all(others.map((name) => json(`${WRITERS[name]} --force`))))
    expect(result).toMatchObject({ status: 3, message: expect.stringContaining('even --force') });
  expect(bytesOf('target.key').equals(data)).toBe(true);
});

test("keygen replaces neither a schedule's key, nor a secret that has its public file's name", async () => {
  write('b.pub', read('p/identity.key'));
  for (const name of [`keys/${keyId}`, 'b'])
    expect((await json(`keygen issuer --out ${name} --force`)).message).toContain('even --force');
  expect((await json(`inspect keys/${keyId}.key`)).keyId).toBe(keyId);
});

test('an export may replace an export, so it goes on to the servers', async () => {
  write('target.key', `${'ab'.repeat(32)}\n`);
  expect((await json(`${WRITERS.export} --force`)).message).toContain('Cannot read absent');
});
