// Reads the public API. TypeDoc is installed on first use, since the build does without it.

import { setUpTypeDoc } from '../setup/packages.js';

/** @type {typeof import('./declarations.js').readDeclarations} */
export async function readApi(entries) {
  await setUpTypeDoc();
  const { readDeclarations } = await import('./declarations.js');
  return readDeclarations(entries);
}
