// npm run docs: rewrites docs/reference and the manual's tables of schemes, after a build.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readApi } from './api/index.js';
import { referenceFolder, referencePages } from './api/reference.js';
import { pagesWithTables } from './docs/tables.js';
import { root } from './lib/paths.js';
import { main, runPackage } from './lib/process.js';

await main(async () => {
  await runPackage('typescript', ['tsc']);
  const pages = referencePages(await readApi());
  rmSync(referenceFolder, { recursive: true, force: true });
  mkdirSync(referenceFolder);
  for (const [name, text] of Object.entries(pages)) writeFileSync(join(referenceFolder, name), text);
  for (const [path, text] of Object.entries(await pagesWithTables())) writeFileSync(join(root, path), text);
});
