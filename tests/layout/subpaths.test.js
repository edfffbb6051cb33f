// Shared checks find a subpath's cases by their files' names, so a missing file would go unnoticed without this.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesEnding, SUBPATHS, TESTS } from '../support/discovery.js';

/** How the name of each kind of file that a scheme needs ends. */
const KINDS = [
  'compat.test.js',
  'make-fixtures.js',
  'constant-time.test.js',
  'wiped-memory.test.js',
  '.timing.js',
  '.fuzz.js',
  '.limits.js',
  '.bench.js',
  '.spec.ts',
];

/** These are built on the schemes. Any other subpath is taken for a scheme. */
const NOT_SCHEMES = [
  'credential/http',
  'express',
  'hono',
  'linkable/poll',
  'node',
  'pages',
  'pool',
  'postgres',
  'privacy-pass',
  'sqlite',
  'threshold/node',
  'wallet',
];

/** A ring is signed for by the module of pqveil/sign, which is traced once for both. */
const SHARED = { 'ring constant-time.test.js': 'sign' };

const filesOf = (folder) => readdirSync(join(TESTS, folder));

// The wallet's worker runs in every test of the wallet.
describe.each(SUBPATHS.filter((name) => name !== 'wallet/worker'))('tests/%s', (subpath) => {
  test('has tests', () => {
    expect(filesOf(subpath)).toContainEqual(expect.stringMatching(/\.(test|spec)\.[jt]s$/));
  });

  test.each(NOT_SCHEMES.includes(subpath) ? [] : KINDS)('has a file that ends in %s', (kind) => {
    const files = filesOf(SHARED[`${subpath} ${kind}`] ?? subpath);
    expect(files.filter((file) => file.endsWith(kind))).not.toEqual([]);
  });
});

test('tests/support imports nothing from the folders that use it', () => {
  const support = join(TESTS, 'support') + sep;
  const files = [...filesEnding('.js'), ...filesEnding('.ts')].filter((file) => file.startsWith(support));
  const imported = files.flatMap((file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/from '(\.[^']+)'/g), ([, path]) =>
      join(dirname(file), path),
    ),
  );
  expect(imported).toContain(join(support, 'hedge.js'));
  const others = imported.filter((path) => path.startsWith(TESTS + sep) && !path.startsWith(support));
  expect(others.map((path) => relative(TESTS, path))).toEqual([]);
});
