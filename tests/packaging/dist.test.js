// What rolldown.config.js must keep true of dist/.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { parseAst } from 'rolldown/parseAst';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';

const dist = join(root, 'dist');
const files = readdirSync(dist, { recursive: true })
  .filter((file) => file.endsWith('.js'))
  .map((file) => join(dist, file));

const importsOf = (file) => parseAst(readFileSync(file, 'utf8')).body.filter(({ source }) => source);

const localImportsOf = (file) =>
  importsOf(file)
    .filter(({ source }) => source.value.startsWith('.'))
    .map(({ source }) => join(dirname(file), source.value));

test('a first token loads three files of it, since Node pays for each', () => {
  const loaded = new Set([join(dist, 'blind', 'index.js')]);
  for (const file of loaded) {
    for (const next of localImportsOf(file)) if (next.startsWith(dist)) loaded.add(next);
  }
  const names = [...loaded].map((file) => relative(dist, file).replaceAll(sep, '/'));
  expect(names.sort()).toEqual(['blind/core.js', 'blind/index.js', 'shared/core.js']);
});

test('every import leads to a file', () => {
  expect(files.flatMap(localImportsOf).filter((file) => !existsSync(file))).toEqual([]);
});

test('no file is imported for its side effects, which the package says it lacks', () => {
  const isBare = ({ specifiers }) => specifiers?.length === 0;
  expect(files.filter((file) => importsOf(file).some(isBare))).toEqual([]);
});
