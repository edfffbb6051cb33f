// The public API against its snapshot and its reference. They share a file, since reading the declarations is slow.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readApi } from '../../scripts/api/index.js';
import { referenceFolder, referencePages } from '../../scripts/api/reference.js';
import { pagesWithTables } from '../../scripts/docs/tables.js';
import { root } from '../../scripts/lib/paths.js';
import { CHANGES, changesSinceRelease, readLines } from './api.js';

const subpaths = await readApi();
const exports = subpaths.flatMap((subpath) => subpath.exports);
const read = (name) => readFileSync(join(referenceFolder, name), 'utf8');

test('no export, member, error code, command or flag has changed without a record', async () => {
  const advice =
    'Programs rely on each line marked "-". If the changelog has its upgrade step, run make-api.js';
  expect(await changesSinceRelease(subpaths), advice).toEqual(readLines(CHANGES));
});

test('docs/reference is what `npm run docs` writes', () => {
  const stored = Object.fromEntries(readdirSync(referenceFolder).map((name) => [name, read(name)]));
  expect(stored).toEqual(referencePages(subpaths));
});

test("the manual's tables of schemes are what `npm run docs` writes", async () => {
  const pages = await pagesWithTables();
  const stored = Object.keys(pages).map((path) => [path, readFileSync(join(root, path), 'utf8')]);
  expect(Object.fromEntries(stored)).toEqual(pages);
});

test('every subpath, export and member of a class has a comment', () => {
  const members = exports.flatMap(({ signature, members }) => (signature.startsWith('class') ? members : []));
  expect([...subpaths, ...exports, ...members].filter(({ comment }) => !comment)).toEqual([]);
});

/** The platform's types that are no value in Node. `Module` is WebAssembly's. */
const PLATFORM_TYPES =
  `AsyncIterable ErrorOptions HeadersInit Iterable Module NoInfer Omit Partial Pick Readonly
  Record RequestInfo RequestInit Worker WorkerType`.split(/\s+/);

test("every type that a signature names is exported, or is the platform's", () => {
  const known = new Set([...exports.map(({ name }) => name), ...PLATFORM_TYPES]);
  const declaredIn = (signature) => signature.match(/(?<=\binfer )\w+|(?<=\[)\w+(?= in )/g) ?? [];
  const unknown = ({ signature, typeParameters }, inherited = []) =>
    (signature.match(/\b[A-Z]\w*/g) ?? [])
      .filter((word) => ![...typeParameters, ...inherited, ...declaredIn(signature)].includes(word))
      .filter((word) => !known.has(word) && !(word in globalThis))
      .map((word) => `${word} in ${signature}`);
  const found = exports.flatMap((entry) => [
    ...unknown(entry),
    ...entry.members.flatMap((member) => unknown(member, entry.typeParameters)),
  ]);
  expect(found).toEqual([]);
});

test('the conventions give the cause of every error code, and of no other', () => {
  const { choices } = exports.find(({ name }) => name === 'PqveilErrorCode');
  const rows = read('../api.md')
    .split('| code | cause |')[1]
    .split('\n\n')[0]
    .matchAll(/^\| `(.+?)` \|/gm);
  expect([...rows].map(([, code]) => `'${code}'`).sort()).toEqual(choices.toSorted());
});
