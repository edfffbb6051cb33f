// Whether wasm/ was built from these very sources. Cargo cannot say: it relinks whenever the feature changes.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { cargoTarget, root, rustCore } from './paths.js';
import { query } from './process.js';

const record = join(cargoTarget, 'pqveil-modules.sha256');
/** Folders that no module is built from. */
const UNUSED = new Set(['target', 'tests', 'reference']);

/** @param {string} folder @returns {string[]} */
function filesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return !entry.isDirectory() ? [path] : UNUSED.has(entry.name) ? [] : filesIn(path);
  });
}

/**
 * Covers the outputs as well, so that a missing or changed one is built again.
 * @param {NodeJS.ProcessEnv} env
 */
function fingerprint(env) {
  const hash = createHash('sha256').update(`${query('rustc', ['--version'], env)}`);
  for (const file of [rustCore, join(root, 'scripts', 'lib'), join(root, 'wasm')].flatMap(filesIn).sort()) {
    hash.update(`\0${relative(root, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** @param {NodeJS.ProcessEnv} env */
export function areModulesFresh(env) {
  return existsSync(record) && readFileSync(record, 'utf8') === fingerprint(env);
}

/** @param {NodeJS.ProcessEnv} env */
export function recordModules(env) {
  mkdirSync(cargoTarget, { recursive: true });
  writeFileSync(record, fingerprint(env));
}
