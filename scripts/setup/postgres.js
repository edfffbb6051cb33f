// PostgreSQL's programs, for tests to start servers of their own: present, else from conda-forge, else Debian's.

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { announce, Failure, run } from '../lib/process.js';
import { findProgram } from './environment.js';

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

async function installWithConda() {
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) return;
  announce(`Installing PostgreSQL from conda-forge into ${prefix}`);
  // An interrupted install leaves a folder that conda refuses to reuse.
  rmSync(prefix, { recursive: true, force: true });
  await run(conda, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'postgresql']);
}

async function installWithApt() {
  if (!isRoot || !findProgram('apt-get')) return;
  announce("Installing the system's postgresql package");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-q'], { env });
  await run('apt-get', ['install', '-qy', '--no-install-recommends', 'postgresql'], { env });
}

export async function setUpPostgres() {
  if (findPostgres()) return;
  for (const install of [installWithConda, installWithApt]) {
    await install().catch((error) => console.error(error.message));
    if (findPostgres()) return;
  }
  throw new Failure(
    `PostgreSQL was not found, and could not be installed. Install it (on Debian: sudo apt-get install postgresql),
or set PQVEIL_POSTGRES_BIN to the folder that holds initdb, then run this command again.`,
  );
}
