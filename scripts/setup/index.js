// The whole set-up. Downloads run while wasm-bindgen compiles, which takes longest.

import { together } from '../lib/process.js';
import { setUpBrowser } from './browser.js';
import { setUpNginx } from './nginx.js';
import { setUpPackages } from './packages.js';
import { setUpPostgres } from './postgres.js';
import { setUpRust } from './rust.js';
import { setUpSqlite } from './sqlite.js';
import { setUpWasmTools } from './wasm-tools.js';

/** @typedef {{ browser?: boolean, sqlite?: boolean, postgres?: boolean, nginx?: boolean }} Needs */

/** @type {Needs} */
export const TEST_NEEDS = { browser: true, sqlite: true, postgres: true, nginx: true };

/**
 * One after another, since some of them may need the system's package manager.
 * @param {Needs} needs
 */
async function setUpBesideRust({ browser, sqlite, postgres, nginx }) {
  await setUpPackages();
  if (sqlite) await setUpSqlite();
  if (postgres) await setUpPostgres();
  if (nginx) await setUpNginx();
  return browser ? setUpBrowser() : undefined;
}

/**
 * @param {Needs} [needs]
 * @returns {Promise<NodeJS.ProcessEnv>} An environment with the tools on its PATH and the browser, if it was
 *   asked for, in PQVEIL_BROWSER.
 */
export async function setUp(needs = {}) {
  const [executable, env] = await together([setUpBesideRust(needs), setUpRust().then(setUpWasmTools)]);
  return { ...env, PQVEIL_BROWSER: executable };
}
