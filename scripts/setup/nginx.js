// nginx, for tests to put in front of an origin: present, else from conda-forge, else Debian's.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { Failure } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt, installFromConda } from './installers.js';

const prefix = join(toolCache, 'nginx');

/** The nginx program, if there is one. Debian's is not on an ordinary user's PATH. */
export function findNginx() {
  if (process.env.PQVEIL_NGINX) return process.env.PQVEIL_NGINX;
  const places = ['/usr/sbin/nginx', join(prefix, 'sbin', 'nginx'), join(prefix, 'bin', 'nginx')];
  return findProgram('nginx') ?? places.find(existsSync);
}

const installWithConda = () => installFromConda('nginx', prefix, 'nginx');
const installWithApt = () => installFromApt('nginx');

export async function setUpNginx() {
  // Debian's comes last, since installing it may also start a server on port 80.
  if (await findOrInstall(findNginx, installWithConda, installWithApt)) return;
  throw new Failure(
    `nginx was not found, and could not be installed. Install it (on Debian: sudo apt-get install nginx),
or set PQVEIL_NGINX to the program, then run this command again.`,
  );
}
