// The npm packages, installed when they are missing or differ from their lockfile.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../lib/paths.js';
import { announce, run } from '../lib/process.js';

/** @param {...string} path */
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** @param {string} project */
function areCurrent(project) {
  const { packages } = readJson(project, 'package-lock.json');
  const { dependencies, devDependencies } = packages[''];
  return Object.keys({ ...dependencies, ...devDependencies })
    .map((name) => `node_modules/${name}`)
    .every(
      (folder) =>
        existsSync(join(project, folder, 'package.json')) &&
        readJson(project, folder, 'package.json').version === packages[folder].version,
    );
}

/**
 * A step that runs once, however many others wait for it.
 * @param {string} what
 * @param {string} project The folder of a package.json.
 */
function installer(what, project) {
  async function install() {
    if (areCurrent(project)) return;
    announce(`Installing ${what}`);
    // Without --ignore-scripts, `prepare` would start a second build inside this one.
    await run('npm', ['ci', '--include=dev', '--ignore-scripts'], {
      cwd: project,
      shell: process.platform === 'win32',
    });
  }
  /** @type {Promise<void> | undefined} */
  let installed;
  return () => (installed ??= install());
}

export const setUpPackages = installer('npm packages', root);

export const setUpTypeDoc = installer('TypeDoc', join(root, 'scripts', 'api'));

export const setUpSemaphore = installer(
  'Semaphore, a peer in the benchmark',
  join(root, 'scripts', 'semaphore'),
);
