// wasm-pack and wasm-bindgen, compiled into the tool cache when they are missing.

import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { wasmBindgenVersion } from '../lib/manifests.js';
import { root, toolCache } from '../lib/paths.js';
import { announce, query, run } from '../lib/process.js';
import { withTools } from './environment.js';

export const WASM_PACK_VERSION = '0.14.0';

const WASM_BINDGEN_MANIFEST = join(root, 'scripts', 'setup', 'wasm-bindgen', 'Cargo.toml');

/**
 * Runs cargo on locked dependencies only, so that a crate published later never runs on the builder's machine.
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} args
 */
function compile(env, args) {
  // Compiling them takes far longer than running them, so they get no optimisation, debug info or debug assertions.
  return run('cargo', [...args, '--locked'], {
    env: {
      ...env,
      CARGO_TARGET_DIR: undefined,
      CARGO_PROFILE_DEV_DEBUG: 'false',
      CARGO_PROFILE_DEV_DEBUG_ASSERTIONS: 'false',
    },
  });
}

/** @param {NodeJS.ProcessEnv} rust */
async function setUpWasmPack(rust) {
  const prefix = join(toolCache, `wasm-pack-${WASM_PACK_VERSION}`);
  const env = withTools(rust, prefix);
  if (!query('wasm-pack', ['--version'], env)) {
    announce(`Compiling wasm-pack ${WASM_PACK_VERSION} into ${prefix} (a few minutes, once)`);
    await compile(env, ['install', `wasm-pack@${WASM_PACK_VERSION}`, '--debug', '--force', '--root', prefix]);
  }
  return env;
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} programs
 * @param {string} bin The folder that they go in.
 */
async function compileWasmBindgen(env, programs, bin) {
  mkdirSync(bin, { recursive: true });
  const target = mkdtempSync(join(bin, '.build-'));
  try {
    const parts = ['--package', 'wasm-bindgen-cli', ...programs.flatMap((program) => ['--bin', program])];
    await compile(env, ['build', '--manifest-path', WASM_BINDGEN_MANIFEST, '--target-dir', target, ...parts]);
    for (const program of programs) {
      const file = process.platform === 'win32' ? `${program}.exe` : program;
      renameSync(join(target, 'debug', file), join(bin, file));
    }
  } finally {
    rmSync(target, { recursive: true, force: true });
  }
}

/** @param {NodeJS.ProcessEnv} rust */
async function setUpWasmBindgen(rust) {
  const version = wasmBindgenVersion();
  const prefix = join(toolCache, `wasm-bindgen-${version}`);
  const env = withTools(rust, prefix);
  // The programs refuse a module that was built with any other version of the crate.
  const matches = (/** @type {string} */ program) =>
    query(program, ['--version'], env)?.split(' ')[1] === version;
  const programs = ['wasm-bindgen', 'wasm-bindgen-test-runner'];
  if (!programs.every(matches)) {
    announce(`Compiling wasm-bindgen ${version} into ${prefix} (a few minutes, once)`);
    await compileWasmBindgen(env, programs, join(prefix, 'bin'));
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
