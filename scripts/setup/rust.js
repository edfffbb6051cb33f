// A Rust that can compile to WebAssembly: one that is present, else from conda-forge, else through rustup.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WASM_TARGET } from '../lib/cargo.js';
import { minimumRustVersion } from '../lib/manifests.js';
import { cargoTarget, toolCache } from '../lib/paths.js';
import { announce, Failure, query, run } from '../lib/process.js';
import { findProgram, withTools } from './environment.js';
import { findOrInstall, installFromConda } from './installers.js';
import { setUpPackages } from './packages.js';
import { installToolchain } from './rustup-init.js';
import { WASM_PACK_VERSION } from './wasm-tools.js';

const RUST_VERSION = '1.96.0';
const RUSTUP_TIME_LIMIT = 180_000;

const prefix = join(toolCache, `rust-${RUST_VERSION}`);
// A relative CARGO_TARGET_DIR would move with each program's working folder.
const system = { ...process.env, CARGO_TARGET_DIR: cargoTarget };
const cached = withTools(system, prefix);

/** @param {NodeJS.ProcessEnv} env */
function isUsable(env) {
  const version = query('rustc', ['--version'], env)?.split(' ')[1];
  if (!version || version.localeCompare(minimumRustVersion(), 'en', { numeric: true }) < 0) return false;
  const libraries = query('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET], env);
  return libraries !== undefined && existsSync(libraries);
}

const installWithConda = () =>
  installFromConda(
    `Rust ${RUST_VERSION} and wasm-pack`,
    prefix,
    `rust=${RUST_VERSION}`,
    `rust-std-${WASM_TARGET}=${RUST_VERSION}`,
    `wasm-pack=${WASM_PACK_VERSION}`,
  );

async function installWithRustup() {
  const rustup = findProgram('rustup');
  if (!rustup) return installToolchain({ version: RUST_VERSION, prefix, timeout: RUSTUP_TIME_LIMIT });
  announce(`Adding Rust's WebAssembly target with rustup (at most ${RUSTUP_TIME_LIMIT / 1000} s)`);
  // Where it cannot reach its server, rustup waits for ever.
  await run(rustup, ['target', 'add', WASM_TARGET], { timeout: RUSTUP_TIME_LIMIT });
}

/** @returns {Promise<NodeJS.ProcessEnv>} The environment in which `cargo` is that Rust's. */
export async function setUpRust() {
  // One of them reads the manifest that says which Rust is recent enough.
  await setUpPackages();
  const env = await findOrInstall(() => [system, cached].find(isUsable), installWithConda, installWithRustup);
  if (env) return env;
  throw new Failure(
    `pqveil is built with Rust ${minimumRustVersion()} or newer and its ${WASM_TARGET} target.
Install one of these, then run this command again:
  - rustup (https://rustup.rs), with an up-to-date toolchain: rustup update && rustup target add ${WASM_TARGET}
  - micromamba or conda, which this script then uses to put Rust in ${toolCache}`,
  );
}
