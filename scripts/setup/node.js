// A Node that can run a threshold party. It stays off the PATH, so all else runs on the user's own.

import { join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { Failure, query } from '../lib/process.js';
import { installFromConda } from './installers.js';

const NEEDS = 'X25519MLKEM768 and ML-DSA';
/** Node 22 has the first from 22.20, but not the second. */
const PROBE = `tls.createSecureContext({ ecdhCurve: 'X25519MLKEM768' });
require('node:crypto').generateKeyPairSync('ml-dsa-65')`;

const prefix = join(toolCache, 'node-24');
const cached = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');

/** @param {string} program */
const canRunParty = (program) => query(program, ['--eval', PROBE]) !== undefined;

/** The program, if there is one. Where the user names one, no other will do. */
export function findNode24() {
  const named = process.env.PQVEIL_NODE24;
  return (named ? [named] : [process.execPath, cached]).find(canRunParty);
}

const installWithConda = () => installFromConda('Node 24', prefix, 'nodejs=24');

/** @returns {Promise<string>} The program. */
export async function setUpNode24() {
  const [present, named] = [findNode24(), process.env.PQVEIL_NODE24];
  if (present) return present;
  if (named)
    throw new Failure(
      `PQVEIL_NODE24 is ${named}, which is not a Node with ${NEEDS}. Correct it, or unset it.`,
    );

  await installWithConda().catch((error) => console.error(error.message));
  if (canRunParty(cached)) return cached;
  throw new Failure(
    `Threshold parties need a Node with ${NEEDS}. None was found, and none could be installed. Install
Node 24 (https://nodejs.org) and set PQVEIL_NODE24 to its executable, or install micromamba, then run this command again.`,
  );
}
