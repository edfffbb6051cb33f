// The whole set-up. Downloads run while wasm-bindgen compiles, which takes longest.

import { together } from '../lib/process.js';
import { setUpBrowser } from './browser.js';
import { setUpPackages } from './packages.js';
import { setUpRust } from './rust.js';
import { setUpWasmTools } from './wasm-tools.js';

/**
 * @param {{ browser?: boolean }} [needs]
 * @returns {Promise<NodeJS.ProcessEnv>} An environment with the tools on its PATH and the browser, if it was
 *   asked for, in PQVEIL_BROWSER.
 */
export async function setUp({ browser = false } = {}) {
  const [executable, env] = await together([
    setUpPackages().then(() => (browser ? setUpBrowser() : undefined)),
    setUpRust().then(setUpWasmTools),
  ]);
  return { ...env, PQVEIL_BROWSER: executable };
}
