// Node spends about a millisecond on each file that it imports, so files that always load together ship as one.

import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** What every subpath needs, and the rest of what a first token does. */
const MERGED = {
  shared: [
    'checks/arguments',
    'modules/bytes',
    'checks/error',
    'modules/instance',
    'keys/keys',
    'modules/list',
    'modules/load-errors',
    'modules/loader',
    'checks/opaque',
    'modules/read-url',
    'modules/reply',
    'keys/secret',
  ],
  blind: [
    'credential',
    'holder-state',
    'issuer-key',
    'issuer-public-key',
    'module',
    'pending-credential',
    'scheme-modules',
  ],
};
const MERGED_NAME = 'core.js';
/** The end of a static import or re-export, as `tsc` and Rolldown write it. */
const RELATIVE_SOURCE = /(?<= from ["'])(\.[./\w-]*\/)[\w-]+\.js(?=["'];$)/gm;

/**
 * @param {string} folder
 * @param {string[]} names
 * @returns {Promise<string[]>} The paths of the files that are gone.
 */
async function mergeFolder(folder, names) {
  const sources = names.map((name) => `./${name}.js`);
  const file = join(folder, MERGED_NAME);
  writeFileSync(file, sources.map((source) => `export * from '${source}';\n`).join(''));
  // In a fresh clone, this file loads before set-up has installed anything.
  const { build } = await import('rolldown');
  await build({
    input: file,
    cwd: folder,
    platform: 'neutral',
    external: (source, importer = file) =>
      source !== file && !sources.some((part) => join(folder, part) === resolve(dirname(importer), source)),
    makeAbsoluteExternalsRelative: false,
    output: { file },
  });
  const parts = sources.map((source) => join(folder, source));
  for (const part of parts) rmSync(part);
  return parts;
}

/**
 * Replaces those files with a `core.js` in their folder. Their declarations stay where they are.
 * @param {string} dist
 */
export async function mergeFiles(dist) {
  const folders = Object.entries(MERGED).map(([folder, names]) => mergeFolder(join(dist, folder), names));
  const gone = (await Promise.all(folders)).flat();
  for (const name of readdirSync(dist, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue;
    const path = join(dist, name);
    const code = readFileSync(path, 'utf8').replace(RELATIVE_SOURCE, (source, folder) =>
      gone.includes(resolve(dirname(path), source))
        ? folder
            .replace(/(?<=shared\/).*|(?<=^\.\.\/)(checks|modules|keys)\/$/, '')
            .replace(/^\.\/$/, path.includes(join(dist, 'shared')) ? '../' : './') + MERGED_NAME
        : source,
    );
    writeFileSync(path, code);
  }
}
