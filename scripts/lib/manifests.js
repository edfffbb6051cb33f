// Facts read from the Cargo manifests, so that no script repeats them. `cargo metadata` will not do: set-up needs them
// to choose a cargo, and the one that it installs is not on the PATH of a bare `npx vitest`.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { rustCore } from './paths.js';

/** @param {string} crate A folder of rust-core/, or `.` for the workspace. */
function manifest(crate) {
  // In a fresh clone, this file loads before set-up has installed anything.
  const { parse } = createRequire(import.meta.url)('smol-toml');
  return parse(readFileSync(join(rustCore, crate, 'Cargo.toml'), 'utf8'));
}

/** The shipped WebAssembly modules: each feature of pqveil-wasm but `default` and those that start with `_`. */
export const wasmModules = () =>
  Object.keys(manifest('wasm').features).filter((name) => name !== 'default' && !name.startsWith('_'));

/** @returns {string} */
export const minimumRustVersion = () => manifest('.').workspace.package['rust-version'];

/** The workspace pins it, as `=version`. @returns {string} */
export const wasmBindgenVersion = () =>
  manifest('.').workspace.dependencies['wasm-bindgen'].slice('='.length);
