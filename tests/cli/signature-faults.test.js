import * as mayo from 'pqveil/mayo';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { signatureFault } from '../../dist/cli/signature-faults.js';
import { temporaryFolders } from '../support/exec.js';
import { signatureModules } from '../support/signature-modules.js';
import { shellIn } from './support.js';

const message = 'the minutes';

async function expectExactLength(signer, signature) {
  expect(await signatureFault(signer, signature)).toBeUndefined();
  expect(await signatureFault(signer, signature.subarray(0, -1))).toContain(
    `should have ${signature.length}.`,
  );
}

test.each(signatureModules.flatMap((family) => family.schemes.map((scheme) => [scheme, family])))(
  'the length of a %s signature is known',
  async (scheme, family) => {
    const key = await family.SigningKey.generate({ scheme });
    await expectExactLength(key.publicKey, key.sign({ message }));
  },
);

test.each(['am1', 'am2'])('the lengths of %s signatures are known, alone and in rings', async (scheme) => {
  const keys = await Promise.all(Array.from({ length: 6 }, () => SigningKey.generate({ scheme })));
  const [key] = keys;
  for (const profile of ['fast', 'balanced', 'short']) {
    await expectExactLength(key.publicKey, key.sign({ message, profile }));
    for (const size of profile === 'fast' ? [1, 2, 3, 4, 5] : [6]) {
      const ring = await Ring.from(keys.slice(0, size).map(({ publicKey }) => publicKey));
      await expectExactLength(ring, ring.sign({ key, message, profile }));
    }
  }
});

const { run, json, write } = shellIn(temporaryFolders()());
const [key, mayoKey] = await Promise.all([SigningKey.generate(), mayo.SigningKey.generate()]);
const good = Buffer.from(key.sign({ message }));
const ring = await Ring.from([key.publicKey]);
write('file', message);
write('a.pub', key.publicKey.toText());
write('mayo.pub', mayoKey.publicKey.toText());

test.each([
  ['is empty', ''],
  ['was saved as text', Buffer.from(`\ufeff${good.toString('latin1')}\r\n`, 'utf16le')],
  ['is text', `${good.toString('base64')}\n`],
  ['has 3000 bytes, and should have 5479. It was cut short', good.subarray(0, 3000)],
  ['has 5480 bytes, and should have 5479. Something was added', Buffer.concat([good, Buffer.from('\n')])],
  ['is longer than any signature', new Uint8Array(3 << 20)],
  ['is a signature by a ring of am2, not by one key', ring.sign({ key, message })],
  ['does not begin as a signature', good.subarray(3)],
  ['has the profile fast', good, '--key a.pub --profile short'],
  ['is a signature by one key of am2, not by one key of mayo1', good, '--key mayo.pub'],
  ['is text', Buffer.from(mayoKey.sign({ message })).toString('hex'), '--key mayo.pub'],
])('verify says that a signature %s', async (cause, data, flags = '--key a.pub') => {
  write('file.sig', data);
  const reason = expect.stringContaining(`file.sig ${cause}`);
  expect(await run(`verify file ${flags}`)).toEqual({ status: 1, stdout: 'invalid\n', stderr: reason });
  expect(await json(`verify file ${flags}`)).toMatchObject({ status: 1, valid: false, reason });
});

test('a signature of another message is invalid, with no excuse', async () => {
  write('file.sig', key.sign({ message: 'other minutes' }));
  expect(await run('verify file --key a.pub')).toEqual({ status: 1, stdout: 'invalid\n', stderr: '' });
});
