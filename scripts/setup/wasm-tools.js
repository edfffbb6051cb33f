// wasm-pack and wasm-bindgen, compiled into the tool cache when they are missing.

import { join } from 'node:path';
import { wasmBindgenVersion } from '../lib/manifests.js';
import { toolCache } from '../lib/paths.js';
import { announce, query, run } from '../lib/process.js';
import { withTools } from './environment.js';

export const WASM_PACK_VERSION = '0.14.0';

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {{ crate: string, version: string, prefix: string }} tool
 */
async function cargoInstall(env, { crate, version, prefix }) {
  announce(`Compiling ${crate} ${version} into ${prefix} (a few minutes, once)`);
  // Compiling them takes far longer than running them, so they get neither optimisation nor debug info.
  await run(
    'cargo',
    ['install', crate, '--version', version, '--debug', '--bins', '--force', '--root', prefix],
    {
      env: { ...env, CARGO_TARGET_DIR: undefined, CARGO_PROFILE_DEV_DEBUG: 'false' },
    },
  );
}

/** @param {NodeJS.ProcessEnv} rust */
async function setUpWasmPack(rust) {
  const prefix = join(toolCache, `wasm-pack-${WASM_PACK_VERSION}`);
  const env = withTools(rust, prefix);
  if (!query('wasm-pack', ['--version'], env)) {
    await cargoInstall(env, { crate: 'wasm-pack', version: WASM_PACK_VERSION, prefix });
  }
  return env;
}

/** @param {NodeJS.ProcessEnv} rust */
async function setUpWasmBindgen(rust) {
  const version = wasmBindgenVersion();
  const prefix = join(toolCache, `wasm-bindgen-${version}`);
  const env = withTools(rust, prefix);
  // The programs refuse a module that was built with any other version of the crate.
  const matches = (/** @type {string} */ program) =>
    query(program, ['--version'], env)?.split(' ')[1] === version;
  if (!['wasm-bindgen', 'wasm-bindgen-test-runner'].every(matches)) {
    await cargoInstall(env, { crate: 'wasm-bindgen-cli', version, prefix });
  }
  return env;
}

/**
 * @param {NodeJS.ProcessEnv} rust
 * @returns {Promise<NodeJS.ProcessEnv>} That environment, with both tools on its PATH.
 */
export async function setUpWasmTools(rust) {
  return setUpWasmBindgen(await setUpWasmPack(rust));
}
