// A Chromium for tests and benchmarks: one that is present, else Playwright's, else the system package.

import { existsSync } from 'node:fs';
import { announce, Failure, runPackage } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromApt } from './installers.js';

const DOWNLOAD_TIME_LIMIT = 180_000;
/** The shell is the same engine without the browser's window, so it opens a page much sooner. */
const SHELL = 'chromium-headless-shell';
const PROGRAMS = [SHELL, 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The executable, if there is one. */
export async function findBrowser() {
  if (process.env.PQVEIL_BROWSER) return process.env.PQVEIL_BROWSER;
  // Imported late, since the packages may have been installed only a moment ago.
  const { chromium } = await import('@playwright/test');
  return findProgram(...PROGRAMS) ?? [...APPLICATIONS, chromium.executablePath()].find(existsSync);
}

async function installWithPlaywright() {
  announce(`Downloading Playwright's Chromium (at most ${DOWNLOAD_TIME_LIMIT / 1000} s)`);
  await runPackage('@playwright/test', ['playwright', 'install', '--no-shell', 'chromium'], {
    timeout: DOWNLOAD_TIME_LIMIT,
  });
}

const installWithApt = () => installFromApt(SHELL).catch(() => installFromApt('chromium'));

/**
 * Needs the npm packages.
 * @returns {Promise<string>} The browser's executable.
 */
export async function setUpBrowser() {
  const browser = await findOrInstall(findBrowser, installWithPlaywright, installWithApt);
  if (browser) return browser;
  throw new Failure(
    `No browser was found, and none could be installed. Install Chromium or Chrome (on Debian:
sudo apt-get install chromium), or set PQVEIL_BROWSER to its executable, then run this command again.`,
  );
}
