// The copies of the modules that serve when a bundler has lost the files. tests/installs runs real bundlers.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { wasmModules } from '../../scripts/lib/manifests.js';
import { root } from '../../scripts/lib/paths.js';
import { exec, temporaryFolders } from '../support/exec.js';

const newFolder = temporaryFolders();

test.each(wasmModules())('the copy of %s has the bytes of its file', async (name) => {
  const { default: copy } = await import(pathToFileURL(join(root, 'wasm', `${name}_embedded.js`)).href);
  expect(copy.equals(readFileSync(join(root, 'wasm', `${name}_bg.wasm`)))).toBe(true);
});

test('Node signs without any .wasm file, and names the file when the copy is lost too', async () => {
  const folder = newFolder();
  const copy = (path) => cpSync(join(root, path), join(folder, path), { recursive: true });
  const code = `
    import { SigningKey } from 'pqveil/sign';
    const verify = (key) => key.publicKey.verify({ signature: key.sign({ message: 'a' }), message: 'a' });
    console.log(await SigningKey.generate().then(verify, (error) => error.code + ' ' + error.message));`;
  const run = () => exec(process.execPath, ['--input-type=module', '--eval', code], { cwd: folder });

  for (const path of ['package.json', 'dist/shared', 'dist/sign', 'wasm/sign.js', 'wasm/sign_exports.js'])
    copy(path);
  expect(await run()).toMatch(/^wasm-load-failed .*ENOENT.*sign_bg\.wasm/);
  copy('wasm/sign_embedded.js');
  expect(await run()).toBe('true\n');
});
