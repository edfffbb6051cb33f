import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import * as mayo from 'pqveil/mayo';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { signatureModules } from '../support/signature-modules.js';
import { shellIn } from './support.js';

const { run, json, write, path } = shellIn(temporaryFolders()());
/** Several of a stream's pieces, and part of one. */
const message = randomBytes(200_001);
const keys = {
  alice: await SigningKey.generate(),
  bob: await SigningKey.generate(),
  carol: await SigningKey.generate(),
  mayo: await mayo.SigningKey.generate({ scheme: 'mayo5' }),
};
for (const row of signatureModules) keys[row.type] ??= await row.SigningKey.generate();
const ring = await Ring.from([keys.alice.publicKey, keys.bob.publicKey]);
for (const [name, key] of Object.entries(keys)) {
  write(`${name}.key`, key.toText());
  write(`${name}.pub`, key.publicKey.toText());
}
write('ring', ring.toText());
write('file', message);
write('large', new Uint8Array((1 << 20) + 1));

test.each([
  ...signatureModules.map(({ type, flags }) => {
    const [flag, options] = flags.includes('context') ? [' --context c', { context: 'c' }] : ['', {}];
    return [`--key ${type}.key${flag}`, `--key ${type}.pub${flag}`, keys[type].publicKey, options];
  }),
  ['--key bob.key --ring ring --profile balanced', '--ring ring', ring, { profile: 'balanced' }],
])('sign %s agrees with the library and with verify', async (signing, verifying, verifier, options) => {
  const signed = await run(`sign - ${signing} --out file.sig --force`, { input: message });
  expect(signed).toEqual({ status: 0, stdout: 'Wrote file.sig\n', stderr: '' });
  expect(verifier.verify({ message, signature: readFileSync(path('file.sig')), ...options })).toBe(true);
  expect(await run(`verify file ${verifying}`)).toEqual({ status: 0, stdout: 'valid\n', stderr: '' });
  const cut = await json(`verify - ${verifying} --signature file.sig`, { input: message.subarray(0, -1) });
  expect(cut).toMatchObject({ status: 1, valid: false });
});

test('an empty file is signed, and its signature is not replaced unasked', async () => {
  write('empty', '');
  expect(await json('sign empty --key mayo.key')).toMatchObject({ status: 0, signatureFile: 'empty.sig' });
  expect(await json('sign empty --key alice.key')).toMatchObject({ status: 3, code: 'exists' });
  expect(keys.mayo.publicKey.verify({ message: '', signature: readFileSync(path('empty.sig')) })).toBe(true);
});

test('an oversized signature is invalid', async () => {
  write('huge.sig', new Uint8Array(3 << 20));
  expect(await json('verify file --key alice.pub --signature huge.sig')).toMatchObject({
    status: 1,
    valid: false,
  });
});

test('a ring is described by its id and members', async () => {
  const members = ring.members().map(({ keyId }) => keyId);
  expect(await json('inspect ring')).toEqual({
    status: 0,
    type: 'ring',
    ringId: ring.id,
    size: 2,
    scheme: 'am2',
    format: 2,
    members,
  });
});

test('a new am1 key joins a ring of am1 keys, and an am2 key does not', async () => {
  const member = (await SigningKey.generate({ scheme: 'am1' })).publicKey.toText();
  await json('keygen signing --scheme am1 --out joiner');
  write('am1.ring', `${member}\n${readFileSync(path('joiner.pub'))}`);
  await json('sign file --key joiner.key --ring am1.ring --out am1.sig');
  expect((await json('verify file --ring am1.ring --signature am1.sig')).valid).toBe(true);
  expect((await run('inspect am1.ring')).stdout).toContain('of format 1');
  expect(await json('sign file --key alice.key --ring am1.ring --out no.sig')).toMatchObject({
    status: 3,
    message: expect.stringContaining('--scheme am1'),
  });
  write('mixed.ring', `${member}\n${keys.alice.publicKey.toText()}`);
  expect(await json('inspect mixed.ring')).toMatchObject({ status: 3, code: 'wrong-scheme' });
});

test('Picnic signatures are hedged', async () => {
  for (const name of ['first', 'second']) await json(`sign file --key picnic.key --out ${name}.sig`);
  expect(readFileSync(path('first.sig')).equals(readFileSync(path('second.sig')))).toBe(false);
});

test.each([
  ['file --key alice.pub', 3, 'is a public signing key'],
  ['file --key carol.key --ring ring', 3, 'is not in ring'],
  ['file --key mayo.key --ring ring', 3, 'is a secret mayo key'],
  ['file --key mayo.key --context c', 2, 'no --context'],
  ['file --key picnic.key --context c', 2, 'no --context'],
  ['large --key picnic.key', 3, 'past 1 MiB'],
  ['file --key kkw.key --profile fast', 2, 'no --profile'],
  ['absent --key alice.key', 3, 'Cannot read absent'],
])('sign %s is refused', async (line, status, cause) => {
  expect(await json(`sign ${line} --out no.sig`)).toMatchObject({
    status,
    message: expect.stringContaining(cause),
  });
  expect(existsSync(path('no.sig'))).toBe(false);
});

test.each([
  ['./alice.key', 2, 'is the key'],
  ['ring', 2, 'is the ring'],
  ['file', 2, 'is the file to sign'],
  ['mayo.key', 3, 'holds a secret key'],
])('--force does not put a signature in place of %s', async (out, status, cause) => {
  const before = readFileSync(path(out));
  expect(await json(`sign file --key alice.key --ring ring --out ${out} --force`)).toMatchObject({
    status,
    message: expect.stringContaining(cause),
  });
  expect(readFileSync(path(out)).equals(before)).toBe(true);
});
