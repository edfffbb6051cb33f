// Packing what is built already.

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../../../scripts/lib/paths.js';
import { execute } from './programs.js';

/** Packs a copy that has no `prepare` script, which npm 10 would run even under --ignore-scripts. */
export async function pack(folder) {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  delete manifest.scripts.prepare;
  // The entries are patterns, so their top folders are copied, and npm chooses from those.
  const tops = manifest.files.filter((entry) => !entry.startsWith('!')).map((entry) => entry.split('/')[0]);
  const filter = (path) => !['node_modules', 'target'].includes(basename(path));
  for (const name of new Set([...tops, 'README.md'])) {
    cpSync(join(root, name), join(folder, name), { recursive: true, filter });
  }
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
  await execute('npm', ['pack'], { cwd: folder });
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}
