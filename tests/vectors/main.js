// npm run vectors [-- --whole <folder>]: rewrites test-vectors/ after a build, or writes its files unabridged elsewhere.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { requireBuild } from '../support/require-build.js';
import { makeFile } from './make.js';

const { whole } = parseArgs({ options: { whole: { type: 'string' } } }).values;
requireBuild();
// These import the built package.
const [{ FOLDER, MAKERS }, { makeIndex }] = [await import('./families.js'), await import('./catalog.js')];

const folder = whole ?? FOLDER;
mkdirSync(folder, { recursive: true });
for (const [name, make] of MAKERS) {
  writeFileSync(join(folder, `${name}.json`), await makeFile(name, make, whole !== undefined));
}
if (whole === undefined) writeFileSync(join(FOLDER, 'INDEX.md'), makeIndex());
console.log(`Wrote ${MAKERS.length} files of vectors to ${folder}.`);
