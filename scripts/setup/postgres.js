// PostgreSQL's programs, for tests to start servers of their own: present, else from conda-forge, else Debian's.

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { Failure } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt, installFromConda } from './installers.js';

const DEBIAN = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;
/** PostgreSQL refuses to run as root, and the user that it then runs as cannot enter root's home. */
const prefix = join(isRoot ? '/var/cache/pqveil' : toolCache, 'postgresql');

/** The folder that holds `initdb` and `postgres`, if there is one. */
export function findPostgres() {
  if (process.env.PQVEIL_POSTGRES_BIN) return process.env.PQVEIL_POSTGRES_BIN;
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((version) => join(DEBIAN, version, 'bin')), join(prefix, 'bin')];
  const program =
    folders.map((folder) => join(folder, 'postgres')).find(existsSync) ?? findProgram('postgres');
  return program && dirname(program);
}

const installWithConda = () => installFromConda('PostgreSQL', prefix, 'postgresql');
const installWithApt = () => installFromApt('postgresql');

export async function setUpPostgres() {
  if (await findOrInstall(findPostgres, installWithConda, installWithApt)) return;
  throw new Failure(
    `PostgreSQL was not found, and could not be installed. Install it (on Debian: sudo apt-get install postgresql),
or set PQVEIL_POSTGRES_BIN to the folder that holds initdb, then run this command again.`,
  );
}
