// Two builds of one module, from clones of the last commit at different paths.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, sep } from 'node:path';
import { root } from '../../../scripts/lib/paths.js';
import { setUp } from '../../../scripts/setup/index.js';
import { execute } from '../support/programs.js';

const MODULE = 'mayo';
const BUILD = `import { build } from './scripts/lib/build.js'; await build(process.env, ['${MODULE}']);`;

async function buildIn(clone, target, commit, env) {
  await execute('git', ['clone', '--no-checkout', root, clone]);
  await execute('git', ['checkout', commit], { cwd: clone });
  // The build ends with tsc and Rolldown, which need the other modules' types and glue.
  symlinkSync(join(root, 'node_modules'), join(clone, 'node_modules'));
  cpSync(join(root, 'wasm'), join(clone, 'wasm'), {
    recursive: true,
    filter: (path) => !basename(path).startsWith(MODULE) && !path.endsWith('.wasm'),
  });
  await execute(process.execPath, ['--input-type=module', '--eval', BUILD], {
    cwd: clone,
    env: { ...env, CARGO_TARGET_DIR: target },
  });
  const read = (file) => readFileSync(join(clone, 'wasm', file));
  return { wasm: read(`${MODULE}_bg.wasm`), glue: read(`${MODULE}.js`) };
}

export const reproducible = {
  async run(project, check) {
    const env = await setUp();
    const commit = (await execute('git', ['rev-parse', 'HEAD'], { cwd: root })).stdout.trim();
    const first = await buildIn(project.path('a'), project.path('a/rust-core/target'), commit, env);
    const second = await buildIn(project.path('further/down/b'), project.path('elsewhere'), commit, env);

    await check('the same bytes', () => {
      assert.ok(first.wasm.equals(second.wasm), 'The modules differ.');
      assert.ok(first.glue.equals(second.glue), 'The glue differs.');
    });
    await check("none of the builder's paths", async () => {
      const sysroot = (await execute('rustc', ['--print', 'sysroot'], { env })).stdout.trim();
      const paths = [project.folder, root, homedir(), sysroot, env.CARGO_HOME].filter(Boolean);
      assert.deepEqual(
        paths.filter((path) => first.wasm.includes(path + sep)),
        [],
      );
    });
  },
};
