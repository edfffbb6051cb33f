// The outside programs that tests run. Each is found where set-up would find it, or the error says what to run.
import { findBrowser } from '../../scripts/setup/browser.js';
import { findFirefox } from '../../scripts/setup/firefox.js';
import { findNode24 } from '../../scripts/setup/node.js';

/**
 * @param {string | undefined} path
 * @param {string} name
 * @param {string} variable
 */
export function required(path, name, variable) {
  if (path) return path;
  throw new Error(`${name} was not found. Run \`npm run setup\`, or set ${variable}.`);
}

export const requireNode24 = () => required(findNode24(), 'Node 24', 'PQVEIL_NODE24');

export const requireBrowser = async () => required(await findBrowser(), 'Chromium', 'PQVEIL_BROWSER');

export const requireFirefox = () => required(findFirefox(), 'Firefox', 'PQVEIL_FIREFOX');
