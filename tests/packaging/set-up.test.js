// Which Node set-up takes for threshold parties, and how it has cargo compile its tools.

import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { wasmBindgenVersion } from '../../scripts/lib/manifests.js';
import { root } from '../../scripts/lib/paths.js';
import { setUpNode24 } from '../../scripts/setup/node.js';
import { exec, temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';

const newFolder = temporaryFolders();
const NODE24 = requireNode24();

function writeProgram(folder, name, script) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(folder, name);
}

afterEach(() => vi.unstubAllEnvs());

describe("the parties' Node", () => {
  test('is the one that is named, though the running one would do', async () => {
    const named = join(newFolder(), 'node');
    symlinkSync(NODE24, named);
    const code = "require('./scripts/setup/node.js').findNode24()";
    const env = { ...process.env, PQVEIL_NODE24: named };
    expect(await exec(NODE24, ['--print', code], { cwd: root, env })).toBe(`${named}\n`);
  });

  test('is not one that has the key exchange alone, as Node 22.20 has', async () => {
    const folder = newFolder();
    const preload = join(folder, 'no-ml-dsa.cjs');
    writeFileSync(preload, "require('node:crypto').generateKeyPairSync = () => { throw new TypeError(); };");
    vi.stubEnv('PQVEIL_NODE24', writeProgram(folder, 'node', `exec "${NODE24}" --require "${preload}" "$@"`));
    await expect(setUpNode24()).rejects.toThrow(/not a Node with X25519MLKEM768 and ML-DSA/);
  });
});

describe('the WebAssembly tools', () => {
  test('are compiled from locked dependencies', async () => {
    const folder = newFolder();
    // A stand-in that notes its arguments, and fails only the last step.
    writeProgram(folder, 'cargo', `echo "$@" >> "${folder}/calls"; test "$1" = install`);
    const code = "require('./scripts/setup/wasm-tools.js').setUpWasmTools(process.env).catch(() => {})";
    await exec(process.execPath, ['--eval', code], {
      cwd: root,
      env: { PATH: folder, XDG_CACHE_HOME: folder },
    });
    expect(readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n')).toEqual([
      expect.stringMatching(/^install wasm-pack@.* --locked$/),
      expect.stringMatching(/^build .*wasm-bindgen-cli.* --locked$/),
    ]);
  });

  test("are locked at the version of the modules' wasm-bindgen", () => {
    expect(readFileSync(join(root, 'scripts/setup/wasm-bindgen/Cargo.lock'), 'utf8')).toContain(
      `name = "wasm-bindgen-cli"\nversion = "${wasmBindgenVersion()}"`,
    );
  });
});
