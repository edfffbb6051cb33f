// Valgrind, for the check of secret branches and addresses: present, else from conda-forge, else Debian's.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { Failure } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt, installFromConda } from './installers.js';

const prefix = join(toolCache, 'valgrind');

const findValgrind = () => findProgram('valgrind') ?? [join(prefix, 'bin', 'valgrind')].find(existsSync);

const installWithConda = () => installFromConda('Valgrind', prefix, 'valgrind');
const installWithApt = () => installFromApt('valgrind');

/** @returns {Promise<string>} The program. */
export async function setUpValgrind() {
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new Failure('This check needs Linux on x86-64.');
  const valgrind = await findOrInstall(findValgrind, installWithConda, installWithApt);
  if (valgrind) return valgrind;
  throw new Failure(
    'Valgrind was not found, and could not be installed. Install it (on Debian: sudo apt-get install valgrind).',
  );
}
