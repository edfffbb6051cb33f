// The npm packages, installed when they are missing or differ from the lockfile.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../lib/paths.js';
import { announce, run } from '../lib/process.js';

/** @param {...string} path */
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

function areCurrent() {
  const { packages } = readJson('package-lock.json');
  const { dependencies, devDependencies } = packages[''];
  return Object.keys({ ...dependencies, ...devDependencies })
    .map((name) => `node_modules/${name}`)
    .every(
      (folder) =>
        existsSync(join(root, folder, 'package.json')) &&
        readJson(folder, 'package.json').version === packages[folder].version,
    );
}

export async function setUpPackages() {
  if (areCurrent()) return;
  announce('Installing npm packages');
  // Without --ignore-scripts, `prepare` would start a second build inside this one.
  await run('npm', ['ci', '--include=dev', '--ignore-scripts'], { shell: process.platform === 'win32' });
}
