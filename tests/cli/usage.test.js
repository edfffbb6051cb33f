import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { manifest, shellIn } from './support.js';

const { run, json, path } = shellIn(temporaryFolders()());

test('--version is that of the package', async () => {
  expect(await run('--version')).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' });
});

test('every command in the overview has help', async () => {
  const names = (await run('--help')).stdout.match(/(?<=^ {2})[\w-]+( [\w-]+)?/gm);
  expect(names).toContain('serve verifier');
  for (const name of names) {
    const { status, stdout } = await run(`${name} --help`);
    expect([status, stdout]).toEqual([0, expect.stringContaining(`Usage: pqveil ${name} `)]);
  }
});

test.each([
  ['-h', 0],
  ['serve --help', 0],
  ['verify -h', 0],
  ['verify a -h', 2],
  ['verify -h -h', 2],
  ['verify --key a --help', 2],
  ['verfy --help', 2],
])('"%s" exits with %i', async (line, status) => {
  expect((await run(line)).status).toBe(status);
});

test.each([
  ['constructor', 'Begin with a command'],
  ['keygen signing', '--out is required'],
  ['keygen signing --out --force', '--out needs a value'],
  ['keygen signing --out a --force=no', '--force takes no value'],
  ['keygen issuer --out a --scheme rsa', 'mayo1-fast'],
  ['keygen signing --out a --tracing', 'Only issuer keys trace'],
  ['keygen issuer --out a --scheme shake-mayo1-fast --tracing', 'cannot trace'],
  ['keygen credential --out a --name b', 'needs --schema'],
  ['keygen issuer --out a --name b', 'Only credential and balance keys'],
  ['rotate keys --tracing --no-tracing', 'not both'],
  ['verify --help --key a', 'no other arguments'],
  ['verify a --key b --context -h', 'no other arguments'],
  ['verify a b --key c', 'too many arguments'],
  ['verify a --key b --key c', 'given twice'],
  ['verify a --key b --ring c', 'either --key or --ring'],
  ['sign a --key b --rign c', 'no option --rign'],
  ['sign - --key - --out a', 'Only one input'],
  ['rotate keys --overlap 7', 'like 90s'],
  ['serve issuer --keys keys', 'who gets tokens'],
  ['serve issuer --keys keys --open --hook a.js', 'exactly one'],
  ['serve verifier --keys a --issuer-name b --origin-name c --sqlite d --postgres e', 'one database'],
  ['serve gateway --keys a --upstream http://a/b', 'with no path'],
  ['serve gateway --keys a --upstream http://a --origin https://a', 'has no policy'],
  ['serve issuer --keys a --open --cors-origin * --cors-credentials', 'name each'],
  ['party create a --index 0 --party a:1 --party b:1 --party c:1 --clients http://a:2', 'on loopback'],
  ['party request sign --servers a --user b', 'for each --user'],
])('"%s" is wrong usage, and writes nothing', async (line, cause) => {
  expect(await json(line)).toEqual({
    status: 2,
    code: expect.any(String),
    message: expect.stringContaining(cause),
  });
  expect(readdirSync(path('.'))).toEqual([]);
});

test('a failure is one line on standard error', async () => {
  const stderr = 'pqveil: Cannot read absent: no such file or directory.\n';
  expect(await run('inspect absent')).toEqual({ status: 3, stdout: '', stderr });
});
