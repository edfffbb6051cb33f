// What the shared checks know of the subpaths. Nothing here names one, so a new folder is found by itself.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/paths.js';

export const TESTS = join(root, 'tests');

/** Such as `blind` and `threshold/node`. */
export const SUBPATHS = Object.keys(JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).exports)
  .map((path) => path.slice('./'.length))
  .filter((path) => !path.includes('.'));

/** The path of every file under tests/ whose name has this ending, in order. */
export const filesEnding = (ending) =>
  readdirSync(TESTS, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .sort()
    .map((file) => join(TESTS, file));

/** What those files export. */
export async function modulesEnding(ending) {
  const modules = [];
  for (const file of filesEnding(ending)) modules.push(await import(pathToFileURL(file).href));
  return modules;
}

/** Each subpath with its exports. The wallet's worker has none, and runs only in a Worker. */
export const importSubpaths = () =>
  Promise.all(
    SUBPATHS.filter((name) => name !== 'wallet/worker').map(async (name) => [
      name,
      await import(/* @vite-ignore */ `pqveil/${name}`),
    ]),
  );

/** The same for the signature schemes alone. */
export const signatureFamilies = async () =>
  (await importSubpaths()).filter(([, { SigningKey }]) => SigningKey);
