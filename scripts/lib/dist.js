// TypeScript to dist/, and the entries in dev-server/ that lead there.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { root } from './paths.js';
import { runPackage } from './process.js';
import { subpaths } from './subpaths.js';

const WHY_JSX =
  '// Vite 6 and 7 pre-bundle no .jsx entry. Pre-bundling would part the code from its .wasm files and its worker.';

function writeDevServerEntries() {
  for (const { file, devServerFile } of subpaths()) {
    if (!devServerFile) continue;
    const source = relative(dirname(devServerFile), file).replaceAll(sep, '/');
    mkdirSync(dirname(devServerFile), { recursive: true });
    writeFileSync(devServerFile, `${WHY_JSX}\nexport * from '${source}';\n`);
  }
}

/** Needs wasm/, for the types of its glue. */
export async function buildDist() {
  // Both folders are published whole, so nothing may linger from an earlier build.
  for (const folder of ['dist', 'dev-server']) rmSync(join(root, folder), { recursive: true, force: true });
  await runPackage('typescript', ['tsc']);
  // In a fresh clone, this file loads before set-up has installed anything.
  const { build } = await import('rolldown');
  const { blindGlue, default: builds } = await import('../../rolldown.config.js');
  await build(blindGlue);
  await build(builds);
  writeDevServerEntries();
}
