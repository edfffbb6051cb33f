import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { freePorts, shellIn } from './support.js';

const newFolder = temporaryFolders();
const NODE24 = requireNode24();
const HAS_GROUP = process.versions.openssl.localeCompare('3.5', 'en', { numeric: true }) >= 0;
const INDICES = [0, 1, 2];
const hex = (text) => Buffer.from(text, 'hex');
const asWindowsSaves = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

test('parties made apart serve HTTPS, each under its own policy', async () => {
  const { json, launch, path, read, write } = shellIn(newFolder(), NODE24);
  const port = await freePorts();
  const addresses = INDICES.map((index) => `127.0.0.1:${port + index}`);
  const peers = addresses.map((address) => `--party ${address}`).join(' ');
  const urls = INDICES.map((index) => `https://127.0.0.1:${port + 3 + index}`);
  await Promise.all(
    INDICES.map((at) => json(`party create ${at} --index ${at} ${peers} --clients ${urls[at]}`)),
  );

  for (const from of INDICES)
    for (const to of INDICES) write(`${to}/party-${from}.crt`, read(`${from}/party-${from}.crt`));
  for (const name of [
    'party.json',
    'party-0.crt',
    'party-1.crt',
    'identity.key',
    'credential.txt',
    'https.crt',
  ])
    write(`1/${name}`, asWindowsSaves(read(`1/${name}`)));
  // PEM also allows lines that end in CR alone.
  for (const name of ['party-0.crt', 'party-2.crt', 'identity.key'])
    write(`2/${name}`, read(`2/${name}`).replaceAll('\n', '\r'));
  write('2/hook.mjs', `export default ({ request }) => request.operation !== 'export';`);
  // Version 1, as an operator types it.
  const settings = { index: 2, parties: addresses, clients: urls[2], origins: [], hook: 'hook.mjs' };
  write('2/party.json', JSON.stringify({ format: 'pqveil-party', version: 1, ...settings }));
  const parties = await Promise.all(
    INDICES.map((index) => launch(`party serve ${index} --timeout 120 --allow-export`)),
  );

  const servers = urls.map((url, index) => ({ url, credentialFile: `${index}/credential.txt` }));
  write('servers.json', JSON.stringify({ format: 'pqveil-party-servers', version: 1, servers }));
  write('trusted.crt', INDICES.map((index) => read(`${index}/https.crt`).trim()).join('\n'));
  const ask = (line) =>
    json(`party request ${line} --servers .`, { env: { NODE_EXTRA_CA_CERTS: 'trusted.crt' } });
  expect(await ask('setup')).toMatchObject({ status: 0, epoch: 1 });
  const digest = createHash('sha256').update('pay').digest('hex');
  const [{ signature, publicKey }] = (await ask(`sign --user bob --digest 0x${digest}`)).keys;
  expect(secp256k1.verify(hex(signature), Buffer.from('pay'), hex(publicKey))).toBe(true);

  expect(await ask('export --user bob --out bob.hex')).toMatchObject({
    status: 3,
    code: 'forbidden',
    peer: 2,
  });
  expect(existsSync(path('bob.hex'))).toBe(false);
  write('0/credential.txt', 'not-the-secret-of-party-0');
  expect(await ask('refresh')).toMatchObject({ status: 3, code: 'forbidden', peer: 0 });
  expect(await Promise.all(parties.map(({ stop }) => stop()))).toEqual([0, 0, 0]);
});

test("a credential exports no key until every party's operator allows it", async () => {
  const { json, launch, path, read, write } = shellIn(newFolder(), NODE24);
  await json(`party create . --port ${await freePorts()}`);
  const serve = (index, flag = '') => launch(`party serve party-${index} --timeout 120 ${flag}`.trim());
  write('party-1/party.json', read('party-1/party.json').replace('{', '{"allowExport":true,'));
  const parties = await Promise.all([serve(0, '--allow-export'), serve(1), serve(2)]);
  await json('party request setup --servers .');
  const exported = () => json('party request export --servers . --user bob --out bob.hex');
  expect(await exported()).toMatchObject({ status: 3, code: 'forbidden', peer: 2 });
  expect(existsSync(path('bob.hex'))).toBe(false);

  await parties[2].stop();
  parties[2] = await serve(2, '--allow-export');
  const [{ publicKey }] = (await exported()).keys;
  expect(hex(publicKey).equals(secp256k1.getPublicKey(hex(read('bob.hex').trim())))).toBe(true);
  await Promise.all(parties.map(({ stop }) => stop()));
});

test('a file that a party cannot use is named, with the cause', async () => {
  const { json, read, write } = shellIn(newFolder(), NODE24);
  await json(`party create . --port ${await freePorts()}`);
  expect(await json('party create .')).toMatchObject({ status: 3, code: 'exists' });
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const [name, change, cause] of [
    ['party.json', (text) => text.replace('{', '{"hooks":"a.js",'), 'no fields but'],
    ['party.json', (text) => text.replace('{', '{"allowExport":"no",'), 'true or false'],
    ['party-1.crt', utf16, 'UTF-8'],
    ['credential.txt', () => '', '16 or more'],
  ]) {
    const text = read(`party-0/${name}`);
    write(`party-0/${name}`, change(text));
    expect((await json('party serve party-0')).message).toMatch(new RegExp(`${name}.*${cause}`));
    write(`party-0/${name}`, text);
  }
});

test.skipIf(HAS_GROUP)('on a Node without the group, no party starts', async () => {
  const message = expect.stringContaining('X25519MLKEM768');
  const refusal = { status: 3, code: 'unsupported-runtime', message };
  expect(await shellIn(newFolder()).json('party serve p')).toEqual(refusal);
});
