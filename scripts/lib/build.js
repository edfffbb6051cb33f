// Rust to wasm/, then TypeScript to dist/.

import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cargo, WASM_TARGET, withoutRustflags } from './cargo.js';
import { buildDist } from './dist.js';
import { embedModules } from './embed.js';
import { wasmModules } from './manifests.js';
import { ModuleCache } from './module-cache.js';
import { splitNames } from './names.js';
import { blankPanicLocations } from './panic-locations.js';
import { root, rustCore } from './paths.js';
import { announce, Failure, query, run } from './process.js';

const wasmFolder = join(root, 'wasm');

/**
 * The modules that most pages download, and their crates that are built for size. The last crate's level also governs
 * link-time unrolling, so these modules' kernels unroll themselves.
 * @type {Record<string, string[]>}
 */
const BUILT_FOR_SIZE = {
  blind: ['proofs', 'schemes', 'wasm'],
  credential: ['proofs', 'schemes', 'wasm'],
  'credential-full': ['proofs', 'schemes', 'wasm'],
  sign: ['wasm'],
};

/**
 * Keeps the builder's folders out of panic locations. The workspace's own paths are relative already, and
 * leaving them out lets two checkouts share compiled dependencies. Cargo appends these to the config's flags.
 * @param {NodeJS.ProcessEnv} env
 */
function remapPaths(env) {
  const flags = [
    `--remap-path-prefix=${env.CARGO_HOME || join(homedir(), '.cargo')}=/cargo`,
    `--remap-path-prefix=${query('rustc', ['--print', 'sysroot'], env)}=/rust`,
  ];
  return ['--config', `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} name
 */
async function buildModule(env, name) {
  announce(`Building wasm/${name}_bg.wasm`);
  const packArgs = ['--mode', 'no-install', '--target', 'web', '--no-pack', '--release'];
  const outputArgs = ['--out-dir', wasmFolder, '--out-name', name];
  const levels = (BUILT_FOR_SIZE[name] ?? []).map(
    (crate) => `--config=profile.release.package.pqveil-${crate}.opt-level="s"`,
  );
  const cargoArgs = ['--no-default-features', '--features', name, ...remapPaths(env), ...levels];
  await run('wasm-pack', ['--log-level', 'warn', 'build', ...packArgs, ...outputArgs, '--', ...cargoArgs], {
    cwd: join(rustCore, 'wasm'),
    env: withoutRustflags(env),
  });
  // wasm-pack writes this, and it would make `npm pack` skip the whole folder.
  rmSync(join(wasmFolder, '.gitignore'), { force: true });
  splitNames(join(wasmFolder, `${name}_bg.wasm`), join(wasmFolder, `${name}.names`));
  blankPanicLocations(join(wasmFolder, `${name}_bg.wasm`));
}

/**
 * @param {NodeJS.ProcessEnv} env From set-up.
 * @param {string[]} [only] The modules to build; all of them when empty.
 */
export async function build(env, only = []) {
  const modules = wasmModules();
  const unknown = only.find((name) => !modules.includes(name));
  if (unknown) throw new Failure(`There is no module "${unknown}". Choose from: ${modules.join(', ')}.`);

  for (const name of only) await buildModule(env, name);
  if (only.length === 0) {
    // The folder is published whole, so nothing may linger from an earlier build.
    rmSync(wasmFolder, { recursive: true, force: true });
    const cache = new ModuleCache(env, wasmFolder);
    const missing = modules.filter((name) => !cache.restore(name));
    if (missing.length > 0) {
      // Cargo goes by dates, so it could take other sources' code for these, and the cache would keep it.
      const crates = ['primitives', 'proofs', 'schemes', 'wasm'].map((name) => `--package=pqveil-${name}`);
      await cargo(['clean', '--quiet', '--release', '--target', WASM_TARGET, ...crates], { env });
    }
    for (const name of missing) {
      await buildModule(env, name);
      cache.store(name);
    }
  }
  embedModules(wasmFolder);

  announce('Building dist/');
  await buildDist();
}
