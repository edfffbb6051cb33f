// The whole set-up. Downloads run while wasm-bindgen compiles, which takes longest.

import { together } from '../lib/process.js';
import { setUpBrowser } from './browser.js';
import { setUpFirefox } from './firefox.js';
import { setUpNginx } from './nginx.js';
import { setUpNode24 } from './node.js';
import { setUpPackages } from './packages.js';
import { setUpPostgres } from './postgres.js';
import { setUpPython } from './python.js';
import { setUpRust } from './rust.js';
import { setUpSqlite } from './sqlite.js';
import { setUpWasmTools } from './wasm-tools.js';
import { setUpWebKit } from './webkit.js';

/** @typedef {Partial<Record<'browser' | 'firefox' | 'webkit' | 'sqlite' | 'postgres' | 'nginx' | 'node24' | 'python', boolean>>} Needs */

/** @type {Needs} */
export const TEST_NEEDS = {
  browser: true,
  firefox: true,
  sqlite: true,
  postgres: true,
  nginx: true,
  node24: true,
  python: true,
};

/**
 * One after another, since some of them may need the system's package manager.
 * @param {Needs} needs
 */
async function setUpPrograms({ browser, firefox, webkit, sqlite, postgres, nginx, node24, python }) {
  if (sqlite) await setUpSqlite();
  if (postgres) await setUpPostgres();
  if (nginx) await setUpNginx();
  if (python) await setUpPython();
  if (firefox) await setUpFirefox();
  if (webkit) await setUpWebKit();
  return {
    ...(node24 && { PQVEIL_NODE24: await setUpNode24() }),
    PQVEIL_BROWSER: browser ? await setUpBrowser() : undefined,
  };
}

/**
 * The set-up in two parts, so that a build need not wait for what only tests use.
 * @param {Needs} needs
 */
export function startSetUp(needs) {
  const packages = setUpPackages();
  return {
    tools: together([setUpRust().then(setUpWasmTools), packages]).then(([env]) => env),
    programs: packages.then(() => setUpPrograms(needs)),
  };
}

/**
 * @param {Needs} [needs]
 * @returns {Promise<NodeJS.ProcessEnv>} An environment with the tools on its PATH and, if they were asked for,
 *   the browser in PQVEIL_BROWSER and the threshold parties' Node in PQVEIL_NODE24.
 */
export async function setUp(needs = {}) {
  const { tools, programs } = startSetUp(needs);
  const [env, paths] = await together([tools, programs]);
  return { ...env, ...paths };
}
