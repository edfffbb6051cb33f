// WebKitGTK's driver, and a display for it: present, else Debian's.

import { Failure } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt } from './installers.js';

const PACKAGES = ['webkit2gtk-driver', 'xvfb', 'xauth'];
const isPresent = () => ['WebKitWebDriver', 'xvfb-run', 'xauth'].every((name) => findProgram(name));

export async function setUpWebKit() {
  if (await findOrInstall(isPresent, () => installFromApt(...PACKAGES))) return;
  throw new Failure(
    `WebKitWebDriver or Xvfb was not found, and could not be installed. They need Linux. Install them (on Debian:
sudo apt-get install ${PACKAGES.join(' ')}), then run this command again.`,
  );
}
