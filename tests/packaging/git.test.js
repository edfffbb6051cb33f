// The README's install from a git URL, where `prepare` has to make wasm/ and dist/.

import { cpSync, existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { wasmModules } from '../../scripts/lib/manifests.js';
import { cargoTarget, moduleCache, root } from '../../scripts/lib/paths.js';
import { temporaryFolders } from '../support/exec.js';
import { install, npm, runReadmeExample } from './consumer.js';
import { readmeCommands, snapshot } from './from-git.js';

/** The install compiles this module and finds the others in a cache. They all come from one crate, in one way. */
const COMPILED = 'mayo';

const newFolder = temporaryFolders();

test("the README's first example runs after an install from a git URL", { timeout: 900_000 }, async () => {
  const [project, cache] = [newFolder(), newFolder()];
  if (existsSync(moduleCache)) {
    cpSync(moduleCache, cache, { recursive: true, filter: (path) => basename(path) !== COMPILED });
  }
  // Sharing the target folder spares a second compilation of the dependencies.
  const env = { CARGO_TARGET_DIR: cargoTarget, PQVEIL_MODULE_CACHE: cache };
  const commands = readmeCommands(await snapshot(newFolder()));
  await npm([...commands.pack.slice(1), '--prefer-offline'], project, env);
  await install(commands.npm.at(-1), project);
  await runReadmeExample(project);

  const installed = join(project, 'node_modules', 'pqveil');
  const differs = (file) => !readFileSync(join(installed, file)).equals(readFileSync(join(root, file)));
  const files = wasmModules().flatMap((name) => [`wasm/${name}.js`, `wasm/${name}_bg.wasm`]);
  expect(files.filter(differs)).toEqual([]);
});
