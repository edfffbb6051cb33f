import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';

/** `report()` prints the `.wasm` files that the package has read since the last. */
const PRELUDE = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const loaded = [];
  const note = (url) => loaded.push(...(String(url).match(/(?<=\\/wasm\\/)[\\w-]+\\.wasm$/g) ?? []));
  const { readFile } = fs.promises;
  fs.promises.readFile = (url, ...rest) => (note(url), readFile(url, ...rest));
  syncBuiltinESMExports();
  const report = () => console.log(loaded.splice(0).sort().join(' ') || 'nothing');
  const bytesOf = (name) => fs.readFileSync(new URL(import.meta.resolve('pqveil/wasm/' + name + '.wasm')));
  const { init, IssuerKey, IssuerPublicKey } = await import('pqveil/blind');
  const generate = (scheme) => IssuerKey.generate({ scheme });`;

/** Runs a program in a fresh process, and returns the lines that it prints. */
async function run(program) {
  const args = ['--input-type=module', '-e', PRELUDE + program];
  return (await promisify(execFile)(process.execPath, args)).stdout.trim().split('\n');
}

test('level-1 one-more schemes load no other module, and each other loads once, on first use', async () => {
  const lines = await run(`
    await import('pqveil/privacy-pass');
    await init();
    const issuer = await generate();
    const publicKey = await IssuerPublicKey.fromText(issuer.publicKey.toText());
    const pending = publicKey.request({ message: 'm' });
    publicKey.verify({ token: pending.finalize(issuer.issue(pending.request)).show(), message: 'm' });
    await Promise.all([generate('mayo1-balanced'), generate('mayo1-short')]);
    await generate('shake-rsa').catch(() => {});
    report();
    await Promise.all([generate('mayo3-fast'), generate('mayo5-short')]);
    report();
    await IssuerPublicKey.fromText('${readFixture('blind-shake-mayo1-fast').text.publicKey}');
    report();
    await IssuerKey.fromText('${readFixture('blind-rain-mayo1-fast').text.secretKey}');
    report();
    await Promise.all(['mayo3-short', 'shake-mayo3-fast', 'rain-mayo1-short'].map(generate));
    report();`);
  const modules = ['blind', 'blind-high', 'blind-shake', 'blind-rain'];
  expect(lines).toEqual([...modules.map((name) => `${name}_bg.wasm`), 'nothing']);
});

test("init()'s function is asked for each module on first use, in place of the package's files", async () => {
  const lines = await run(`
    await init({ wasm: (name) => (loaded.push('asked:' + name), bytesOf(name)) });
    for (const scheme of ['mayo1-fast', 'rain-mayo1-fast', 'shake-mayo1-fast', 'mayo3-fast', 'rain-mayo1-short']) {
      await generate(scheme);
      report();
    }`);
  const modules = ['blind', 'blind-rain', 'blind-shake', 'blind-high'];
  expect(lines).toEqual([...modules.map((name) => `asked:${name}`), 'nothing']);
});

test('a module that fails to load is named, spoils no other, and is tried again', async () => {
  const lines = await run(`
    let isDown = true;
    await init({ wasm: (name) => (name !== 'blind' && isDown ? Buffer.from('<!doctype html>') : bytesOf(name)) });
    await generate('rain-mayo1-fast').catch((error) => console.log(error.code, error.message));
    console.log((await generate()).scheme);
    isDown = false;
    console.log((await generate('rain-mayo1-fast')).scheme);`);
  expect(lines).toEqual([
    expect.stringMatching(/^wasm-load-failed.*blind-rain/),
    'mayo1-fast',
    'rain-mayo1-fast',
  ]);
});
