// Facts read from the Cargo manifests, so that no script repeats them.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rustCore } from './paths.js';
import { Failure } from './process.js';

/**
 * @param {string} file
 * @param {RegExp} pattern
 */
function extract(file, pattern) {
  const match = pattern.exec(readFileSync(join(rustCore, file), 'utf8'));
  if (!match) throw new Failure(`Nothing in rust-core/${file} matches ${pattern}.`);
  return match[1];
}

/** The shipped WebAssembly modules: each feature of pqveil-wasm but `default` and those that start with `_`. */
export function wasmModules() {
  const features = extract('wasm/Cargo.toml', /^\[features\]$(.*?)(?=^\[|(?!.))/ms);
  return [...features.matchAll(/^([a-z][\w-]*)\s*=/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== 'default');
}

export const minimumRustVersion = () => extract('Cargo.toml', /^rust-version = "(.+)"/m);

export const wasmBindgenVersion = () => extract('Cargo.toml', /^wasm-bindgen = .*?"=([\d.]+)"/m);
