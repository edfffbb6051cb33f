// nginx, for tests to put in front of an origin: present, else from conda-forge, else Debian's.

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { announce, Failure, run } from '../lib/process.js';
import { findProgram } from './environment.js';

const prefix = join(toolCache, 'nginx');

/** The nginx program, if there is one. Debian's is not on an ordinary user's PATH. */
export function findNginx() {
  if (process.env.PQVEIL_NGINX) return process.env.PQVEIL_NGINX;
  const places = ['/usr/sbin/nginx', join(prefix, 'sbin', 'nginx'), join(prefix, 'bin', 'nginx')];
  return findProgram('nginx') ?? places.find(existsSync);
}

async function installWithConda() {
  const conda = findProgram('micromamba', 'mamba', 'conda');
  if (!conda) return;
  announce(`Installing nginx from conda-forge into ${prefix}`);
  // An interrupted install leaves a folder that conda refuses to reuse.
  rmSync(prefix, { recursive: true, force: true });
  await run(conda, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'nginx']);
}

async function installWithApt() {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) return;
  announce("Installing the system's nginx package");
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-q'], { env });
  await run('apt-get', ['install', '-qy', '--no-install-recommends', 'nginx'], { env });
}

export async function setUpNginx() {
  if (findNginx()) return;
  // Debian's comes last, since installing it may also start a server on port 80.
  for (const install of [installWithConda, installWithApt]) {
    await install().catch((error) => console.error(error.message));
    if (findNginx()) return;
  }
  throw new Failure(
    `nginx was not found, and could not be installed. Install it (on Debian: sudo apt-get install nginx),
or set PQVEIL_NGINX to the program, then run this command again.`,
  );
}
