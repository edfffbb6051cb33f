import { chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import { OprfKey } from 'pqveil/oprf';
import { SigningKey } from 'pqveil/sign';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { signatureModules } from '../support/signature-modules.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const modeOf = (path) => statSync(path).mode & 0o777;

test.each([
  ['issuer', 'mayo1-short', IssuerKey, { format: 2, tracing: false }],
  ['signing', 'am2', SigningKey, { format: 2 }],
  ['signing', 'am1', SigningKey, { format: 1, advice: expect.stringContaining('Rotate to am2') }],
  // The last scheme of each other row, so that it is not the default if there is a choice.
  ...signatureModules
    .filter(({ module }) => module !== 'sign')
    .map((row) => [row.type, row.schemes.at(-1), row.SigningKey]),
  ['oprf', 'am', OprfKey],
  ['oprf', 'gold', OprfKey],
])(
  'a key of type %s is private, opens in the library, and is described without its secret',
  async (type, scheme, Key, format) => {
    const { json, read, path } = shellIn(newFolder());
    const made = await json(`keygen ${type} --scheme ${scheme} --out a`);
    const key = await Key.fromText(read('a.key'));
    const publicKey = type === 'oprf' && scheme !== 'gold' ? undefined : key.publicKey;
    const described = {
      status: 0,
      type,
      secret: true,
      scheme,
      keyId: (publicKey ?? key).keyId,
      ...format,
    };
    expect(made).toEqual({ ...described, secretFile: 'a.key', publicFile: publicKey && 'a.pub' });
    expect(modeOf(path('a.key'))).toBe(0o600);
    expect(await json('inspect a.key')).toEqual(described);
    if (publicKey) expect(await json('inspect a.pub')).toEqual({ ...described, secret: false });
  },
);

test('signing keys are am2 by default', async () => {
  expect((await shellIn(newFolder()).json('keygen signing --out a')).scheme).toBe('am2');
});

test('--tracing makes a tracing key, and both halves say so', async () => {
  const { json, run, read } = shellIn(newFolder());
  expect(await json('keygen issuer --tracing --out a')).toMatchObject({ format: 2, tracing: true });
  expect((await IssuerKey.fromText(read('a.key'))).publicKey.tracing).toBe(true);
  for (const name of ['a.key', 'a.pub'])
    expect((await run(`inspect ${name}`)).stdout).toMatch(/^format +2\ntracing +true\n$/m);
  const untraced = await json('inspect -', { input: read('a.pub').replace('-tracing', '') });
  expect(untraced).toMatchObject({ status: 3, code: 'malformed' });
});

test.each(['a.key', 'a.pub'])('when %s exists, only --force writes either half', async (name) => {
  const { json, read, write, path } = shellIn(newFolder());
  write(name, 'old');
  chmodSync(path(name), 0o666);
  expect(await json('keygen signing --out a')).toMatchObject({ status: 3, code: 'exists' });
  expect([readdirSync(path('.')), read(name)]).toEqual([[name], 'old']);
  await json('keygen signing --out a --force');
  expect(readdirSync(path('.'))).toEqual(['a.key', 'a.pub']);
  expect((await SigningKey.fromText(read('a.key'))).publicKey.toText()).toBe(read('a.pub').trim());
  expect(modeOf(path('a.key'))).toBe(0o600);
});

test('--force does not write through a link', async () => {
  const { json, read, write, path } = shellIn(newFolder());
  write('target', 'old');
  symlinkSync('target', path('a.key'));
  expect(await json('keygen signing --out a --force')).toMatchObject({ status: 3, code: 'exists' });
  expect([readdirSync(path('.')), read('target')]).toEqual([['a.key', 'target'], 'old']);
});

test('a key reads the same when wrapped and commented, and other forms name their cause', async () => {
  const { json } = shellIn(newFolder());
  const key = await SigningKey.generate();
  const text = key.toText();
  const inspect = (input) => json('inspect -', { input });
  const saved = `\ufeff# Alice\r\n"${text.replace(/.{20}/g, '$&\r\n')}" # laptop\r\n`;
  expect((await inspect(saved)).keyId).toBe(key.publicKey.keyId);
  expect((await inspect(`“${text}”`)).keyId).toBe(key.publicKey.keyId);
  expect((await inspect(Buffer.from(`\ufeff${text}`, 'utf16le'))).message).toContain('UTF-16');
  expect((await inspect(key.toBytes())).message).toContain('toText()');
  expect(await inspect(text.slice(0, -12))).toMatchObject({ status: 3, code: 'truncated' });
  expect((await json(`inspect ${text}`)).message).toMatch(/signing-key:\[redacted\] no such file/);
});

test("a key without a public half leaves no other key's beside it", async () => {
  const { json, path } = shellIn(newFolder());
  await json('keygen signing --out a');
  expect(await json('keygen oprf --out a')).toMatchObject({ status: 3, code: 'exists' });
  expect(readdirSync(path('.'))).toEqual(['a.key', 'a.pub']);
  expect(await json('keygen oprf --out a --force')).toMatchObject({ status: 0, type: 'oprf' });
  expect(readdirSync(path('.'))).toEqual(['a.key']);
});

test('a damaged key is not called one of another kind', async () => {
  const text = (await kkw.SigningKey.generate()).toText();
  const { message } = await shellIn(newFolder()).json('inspect -', { input: text.slice(0, -12) });
  expect(message).toContain('-: The key is truncated');
});
