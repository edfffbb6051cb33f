// Built modules, kept under a fingerprint of all that they were built from, for every checkout and install from git.
// Cargo cannot do this: it relinks whenever the feature changes.

import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { moduleCache, root, rustCore } from './paths.js';
import { query } from './process.js';

const BUILDS_KEPT = 4;
/** Folders and scripts that no module is built from. */
const UNUSED = new Set([
  ...['target', 'tests', 'reference', 'memcheck', 'fuzz', 'addon', 'pqveil'],
  ...['lint.js', 'tally.js', 'test.js', 'verify.js'],
]);
/** Variables that can change what cargo makes of the same sources. */
const SETTINGS = /^(CARGO_PROFILE_(?!DEV_|TEST_)|CARGO_TARGET_WASM32_|CARGO_BUILD_RUST|RUSTC)/;

/** @param {string} folder @returns {string[]} */
function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return UNUSED.has(entry.name) ? [] : entry.isDirectory() ? filesIn(path) : [path];
  });
}

/** @param {NodeJS.ProcessEnv} env */
function fingerprint(env) {
  const tools = ['rustc', 'wasm-pack', 'wasm-bindgen'].map((tool) => query(tool, ['--version'], env));
  const settings = Object.entries(env).filter(([name]) => SETTINGS.test(name));
  const hash = createHash('sha256').update(JSON.stringify([tools, settings.sort()]));
  for (const file of [rustCore, join(root, 'scripts', 'lib')].flatMap(filesIn).sort()) {
    hash.update(`\0${relative(root, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function removeOldBuilds() {
  const builds = readdirSync(moduleCache)
    .filter((name) => /^[0-9a-f]{64}$/.test(name))
    .map((name) => join(moduleCache, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const build of builds.slice(BUILDS_KEPT)) rmSync(build, { recursive: true, force: true });
}

/** The modules of the sources and tools as they are now, a folder for each. */
export class ModuleCache {
  #env;
  #fingerprint;
  #output;

  /**
   * @param {NodeJS.ProcessEnv} env
   * @param {string} output The folder that modules are built into.
   */
  constructor(env, output) {
    this.#env = env;
    this.#fingerprint = fingerprint(env);
    this.#output = output;
  }

  /**
   * @param {string} name
   * @returns {boolean} Whether the module was there.
   */
  restore(name) {
    const entry = join(moduleCache, this.#fingerprint, name);
    if (!existsSync(entry)) return false;
    // Made first, or it would take the mode of the entry, which only its owner can read.
    mkdirSync(this.#output, { recursive: true });
    cpSync(entry, this.#output, { recursive: true });
    return true;
  }

  /** @param {string} name A module that has just been built. */
  store(name) {
    // A source that was edited meanwhile may or may not be in it.
    if (fingerprint(this.#env) !== this.#fingerprint) return;
    const build = join(moduleCache, this.#fingerprint);
    const files = readdirSync(this.#output).filter((file) => file.split(/\.|_bg\./)[0] === name);
    try {
      mkdirSync(build, { recursive: true });
      // An entry appears whole or not at all.
      const draft = mkdtempSync(join(build, '.draft-'));
      for (const file of files) cpSync(join(this.#output, file), join(draft, file));
      renameSync(draft, join(build, name));
      removeOldBuilds();
    } catch (error) {
      // The build itself is good, though the cache be read-only or another build have come first.
      console.error(`The module ${name} was not cached. ${error}`);
    }
  }
}
