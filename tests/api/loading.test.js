import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

/** Runs a program in a fresh process, where nothing is loaded yet, and returns the lines that it prints. */
async function run(program, flags = []) {
  const prelude = `
    import { readFileSync } from 'node:fs';
    import { init, IssuerKey } from 'pqveil/blind';
    const url = new URL(import.meta.resolve('pqveil/wasm/blind.wasm'));
    const bytes = readFileSync(url);
    const report = (promise) => promise.then(() => console.log('ok'), (e) => console.log(e.code, e.message));`;
  const args = [...flags, '--input-type=module', '-e', prelude + program];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return stdout.trim().split('\n');
}

test.each([
  'url',
  'url.href',
  'url.pathname',
  'bytes',
  'Buffer.concat([Buffer.alloc(3), bytes]).subarray(3)',
  'new Uint8Array(bytes).buffer',
  'new WebAssembly.Module(bytes)',
  'async (name) => name === "blind" ? bytes : null',
])('init takes %s', async (source) => {
  expect(await run(`await report(init({ wasm: ${source} })); await report(IssuerKey.generate());`)).toEqual([
    'ok',
    'ok',
  ]);
});

test('an overlong module or path is refused', async () => {
  const lines = await run(`
    await report(init({ wasm: new ArrayBuffer(2 ** 24 + 1) }));
    await report(init({ wasm: 'a'.repeat(2 ** 20 + 1) }));`);
  expect(lines.map((line) => line.split(' ')[0])).toEqual(['too-large', 'too-large']);
});

test('each failed load names its cause, and is not remembered', async () => {
  const lines = await run(`
    await report(init({ wasm: Buffer.from('\\ufeff\\n<!doctype html>') }));
    await report(init({ wasm: bytes.subarray(0, 999) }));
    await report(init({ wasm: bytes.subarray(0, 8) }));
    await report(init({ wasm: new URL('absent.wasm', url) }));
    await report(init({ wasm: 7 }));
    await report(init({ url }));
    await report(IssuerKey.generate());`);
  const expected = [
    /^wasm-load-failed.*HTML/,
    /^wasm-load-failed/,
    /^wasm-load-failed/,
    /^wasm-load-failed.*ENOENT/,
  ];
  expect(lines).toEqual(
    [...expected, /^invalid-argument/, /^unknown-option/, /^ok$/].map((line) => expect.stringMatching(line)),
  );
});

test('a runtime without WebAssembly, or without SIMD, is named', async () => {
  const withoutSimd = `
    WebAssembly.validate = () => false;
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError('invalid value type'));`;
  for (const setUp of ['delete globalThis.WebAssembly;', withoutSimd]) {
    expect(await run(`${setUp} await report(IssuerKey.generate());`)).toEqual([
      expect.stringMatching(/^wasm-unsupported.*SIMD/),
    ]);
  }
});

test('simultaneous first calls share one load', async () => {
  const lines = await run(`
    let loads = 0;
    const { compile } = WebAssembly;
    WebAssembly.compile = (source) => ((loads += source.length === bytes.length), compile(source));
    await Promise.all([IssuerKey.generate(), init(), IssuerKey.generate()]);
    console.log(loads);`);
  expect(lines).toEqual(['1']);
});
