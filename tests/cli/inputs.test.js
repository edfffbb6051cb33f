// What reaches the command from a shell: standard input, raw bytes and limits.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../dist/cli/commands.js';
import { parse } from '../../dist/cli/core.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const { bash, json, path, write } = shellIn(temporaryFolders()());
await Promise.all(['signing', 'mayo', 'picnic'].map((type) => json(`keygen ${type} --out ${type}`)));
write('empty', '');
await json('sign empty --key signing.key');

test.each([
  'sign - --key signing.key --out no.sig',
  'sign - --key mayo.key --out no.sig',
  'sign - --key picnic.key --out no.sig',
  'verify - --key signing.pub --signature empty.sig',
  'verify empty --key signing.pub --signature -',
  'party request sign --servers a --user b --file -',
  'inspect -',
])('"%s" does not read a folder as empty', (line) => {
  const stderr = expect.stringContaining('Cannot read standard input');
  expect(bash(`pqveil ${line} < .`)).toEqual({ status: 3, stdout: '', stderr });
  expect(existsSync(path('no.sig'))).toBe(false);
});

test.each([
  'sign - --key signing.key --out no.sig <&-',
  'sign - --key picnic.key --out no.sig < /dev/null',
  'sign /dev/stdin --key mayo.key --out no.sig <&-',
  'verify - --key signing.pub --signature empty.sig <&-',
  'party request sign --servers a --user b --file - <&-',
])('"%s" does not read a closed input as empty', (line) => {
  const stderr = expect.stringContaining('closed, or the null device');
  expect(bash(`pqveil ${line}`)).toEqual({ status: 3, stdout: '', stderr });
  expect(existsSync(path('no.sig'))).toBe(false);
});

test.each(['pqveil sign - < empty', 'true | pqveil sign -', 'pqveil sign /dev/null'])(
  '"%s" signs the empty message',
  (line) => {
    const script = `${line} --key mayo.key --out - | pqveil verify empty --key mayo.pub --signature -`;
    expect(bash(script).stdout).toBe('valid\n');
  },
);

test('a file on standard input is read from where it stands, and a signature is written to one whole', () => {
  write('two', 'first\nsecond\n');
  expect(bash('{ read; pqveil sign - --key mayo.key --out -; } < two > second.sig').status).toBe(0);
  expect(readFileSync(path('second.sig'))).toHaveLength(464);
  expect(bash('echo second | pqveil verify - --key mayo.pub --signature second.sig').stdout).toBe('valid\n');
});

test('one pipe is not read twice under two names', () => {
  const stderr = expect.stringContaining('same pipe');
  const line = 'cat signing.key | pqveil sign /dev/stdin --key - --out no.sig';
  expect(bash(line)).toMatchObject({ status: 2, stderr });
});

test('a schedule that could be read only once is refused', async () => {
  await json('rotate keys');
  const line = 'timeout 60 "$0" "$BIN" serve verifier --keys - --issuer-name a --origin-name b --port 0';
  expect(bash(`${line} < keys/schedule.json`).stderr).toContain('must be a file or a folder');
});

test.each([
  ["pqveil party request public-key --servers a --user $'ren\\xe9'", '--user'],
  ["pqveil sign empty --key signing.key --out no.sig --context=$'\\xff'", '--context'],
  ["pqveil rotate $'cl\\xe9s'", 'FOLDER'],
  ["PQVEIL_BEARER_SECRET=$'\\xe9' pqveil serve issuer --keys a", 'PQVEIL_BEARER_SECRET'],
  ["PQVEIL_POSTGRES_URL=$'\\xe9' pqveil serve verifier --keys a --issuer-name b --origin-name c", '_URL'],
])('%s is refused', (line, name) => {
  expect(bash(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(`${name} is not UTF-8`) });
});

test.each(Object.keys(COMMANDS))('no option or operand of %s takes lost bytes', async (name) => {
  const command = await COMMANDS[name]();
  const flags = Object.keys(command.flags).filter((flag) => command.flags[flag].value);
  for (const word of [...flags.map((flag) => `--${flag}=a\ufffd`), ...command.operands.map(() => 'a\ufffd')])
    expect(() => parse(command, [word]), word).toThrow('is not UTF-8');
});

test('UTF-8 arguments keep their bytes', async () => {
  await json('sign empty --key signing.key --context é😀 --out é.sig');
  const verify = (context) => json(`verify empty --key signing.pub --signature é.sig --context ${context}`);
  expect([(await verify('é😀')).valid, (await verify('è😀')).valid]).toEqual([true, false]);
});

test('too little address space gives a remedy that works', ({ skip }) => {
  const line = 'ulimit -v 2097152 && pqveil inspect signing.pub';
  const { status, stderr } = bash(line);
  skip(status === 0, 'This Node fits itself to the limit.');
  expect(stderr).toContain('ulimit -v');
  expect(bash(`export ${/NODE_OPTIONS=[\w-]+/.exec(stderr)}; ${line}`).status).toBe(0);
});
