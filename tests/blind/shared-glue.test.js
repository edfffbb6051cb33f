// Every blind module runs on the glue of `blind`, which is right only while its own would be the same.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { wasmModules } from '../../scripts/lib/manifests.js';

const glueOf = (name) =>
  readFileSync(new URL(`../../wasm/${name}.js`, import.meta.url), 'utf8').replaceAll(name, 'blind');

test.each(wasmModules().filter((name) => name.startsWith('blind-')))('%s has the same glue', (name) => {
  expect(glueOf(name) === glueOf('blind')).toBe(true);
});
