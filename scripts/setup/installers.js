// How set-up gets a missing program. Each package manager does nothing where it is not available.

import { rmSync } from 'node:fs';
import { announce, run } from '../lib/process.js';
import { findProgram } from './environment.js';

/**
 * What `find` gives, after as many of the `installers` as that takes. One that fails says why, and the next is tried.
 * @template T
 * @param {() => T | Promise<T>} find
 * @param {...() => Promise<unknown>} installers
 */
export async function findOrInstall(find, ...installers) {
  let found = await find();
  for (const install of installers) {
    if (found) break;
    await install().catch((error) => console.error(error.message));
    found = await find();
  }
  return found;
}

/**
 * @param {string} title What the user is told is being installed.
 * @param {string} prefix
 * @param {...string} packages
 */
export async function installFromConda(title, prefix, ...packages) {
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) return;
  announce(`Installing ${title} from conda-forge into ${prefix}`);
  // An interrupted install leaves a folder that conda refuses to reuse.
  rmSync(prefix, { recursive: true, force: true });
  await run(conda, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
}

/** @param {...string} names */
export async function installFromApt(...names) {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) return;
  announce(`Installing ${names.join(', ')} from the system's packages`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-q'], { env });
  await run('apt-get', ['install', '-qy', '--no-install-recommends', ...names], { env });
}
