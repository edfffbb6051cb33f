// Function names are a tenth of a module's download, and only tests and profilers need them.

import { readFileSync, writeFileSync } from 'node:fs';
import { PREAMBLE_BYTES, sectionsOf } from './sections.js';

const MOVED = ['name', 'producers'];

/**
 * Moves a module's names into a file of their own. Appending that file to the module puts them back.
 * @param {string} modulePath
 * @param {string} namesPath
 */
export function splitNames(modulePath, namesPath) {
  const module = readFileSync(modulePath);
  const [kept, moved] = [[module.subarray(0, PREAMBLE_BYTES)], /** @type {Buffer[]} */ ([])];
  for (const { id, contents, encoding } of sectionsOf(module)) {
    (id === 0 && MOVED.includes(contents.bytes().toString()) ? moved : kept).push(encoding);
  }
  writeFileSync(modulePath, Buffer.concat(kept));
  writeFileSync(namesPath, Buffer.concat(moved));
}
