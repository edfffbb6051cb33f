// Running cargo in the workspace.

import { rustCore } from './paths.js';
import { run } from './process.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
/** Points cargo at the fuzz targets, which are outside the workspace. */
export const FUZZ_MANIFEST = '--manifest-path=fuzz/Cargo.toml';
/** Packs `pqveil` and the crates under it, committed or not. */
export const PACKAGE_CRATES = [
  ...['package', '--locked', '--allow-dirty'],
  ...['pqveil-primitives', 'pqveil-proofs', 'pqveil-schemes', 'pqveil'].map((name) => `--package=${name}`),
];

/**
 * Either variable would silently replace the Cargo config's flags, `+simd128` among them.
 * @param {NodeJS.ProcessEnv} env
 */
export function withoutRustflags(env) {
  return { ...env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
}

/**
 * @param {string[]} args
 * @param {import('./process.js').RunOptions & { env: NodeJS.ProcessEnv }} options `env` comes from set-up.
 */
export function cargo(args, { env, ...options }) {
  const forWasm = args.some((arg) => arg.endsWith(WASM_TARGET));
  return run('cargo', args, { cwd: rustCore, env: forWasm ? withoutRustflags(env) : env, ...options });
}
