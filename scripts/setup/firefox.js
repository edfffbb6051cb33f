// A stock Firefox, for the wallet's tests: one that is present, else the system package, else conda-forge's.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toolCache } from '../lib/paths.js';
import { Failure } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt, installFromConda } from './installers.js';

const prefix = join(toolCache, 'firefox');
const PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  join(prefix, 'bin', 'firefox'),
];

/** The executable, if there is one. */
export function findFirefox() {
  return process.env.PQVEIL_FIREFOX || (findProgram('firefox', 'firefox-esr') ?? PLACES.find(existsSync));
}

const installWithApt = () => installFromApt('firefox-esr');
const installWithConda = () => installFromConda('Firefox', prefix, 'firefox');

/** @returns {Promise<string>} The executable. */
export async function setUpFirefox() {
  const firefox = await findOrInstall(findFirefox, installWithApt, installWithConda);
  if (firefox) return firefox;
  throw new Failure(
    `Firefox was not found, and could not be installed. Install it (on Debian: sudo apt-get install firefox-esr),
or set PQVEIL_FIREFOX to its executable, then run this command again.`,
  );
}
