// The native addon: how it is packaged and found, and that it says what the WebAssembly says.

import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as blind from 'pqveil/blind';
import { BalanceKey, IssuerKey, PendingBalance } from 'pqveil/credential';
import { VerifierPool } from 'pqveil/pool';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { timeOnce } from '../bench/measure.js';
import { nativeSuite, nativeTables } from '../bench/native-suite.js';
import { shellIn } from '../cli/support.js';
import { POLICY, SPEND_POLICY } from '../credential/support/card.js';
import { CONTEXT, STORED_CARDS } from '../credential/support/stored.js';
import { watchWorkers } from '../stores/support/threads.js';
import { flipped, refusal } from '../support/checks.js';
import { exec, temporaryFolders } from '../support/exec.js';
import { readFixture } from '../support/fixtures.js';
import { buildAddon, reporting } from './support/addon.js';

const newFolder = temporaryFolders();
const project = newFolder();
await buildAddon(project);
const built = join(project, 'pqveil-native');
const addon = createRequire(import.meta.url)(built);
const fastest = addon.backend();
const backends = addon.backends().filter((backend) => addon.selectBackend(backend));
const notRun = addon.backends().filter((backend) => !backends.includes(backend));

function createWith(folder, options) {
  vi.stubEnv('PQVEIL_NATIVE', folder);
  return VerifierPool.create({ workers: 1, ...options });
}

async function engineWith(folder, options) {
  const pool = await createWith(folder, options);
  await pool.close();
  return pool.engine;
}

const pool = await createWith(built);
afterAll(() => pool.close());
afterEach(() => void addon.selectBackend(fastest));

async function storedToken(name, folder) {
  const { text, bytes } = readFixture(`blind-${name}`, folder);
  // Only the smaller public keys are stored.
  const key = bytes.publicKey
    ? await blind.IssuerPublicKey.fromBytes(bytes.publicKey)
    : (await blind.IssuerKey.fromBytes(bytes.secretKey)).publicKey;
  const { message, metadata, context } = text;
  return [
    name.endsWith('privacy-pass') ? privacyPassKey(key) : key,
    { token: bytes.token, message, metadata, context },
  ];
}

describe(`the verdicts under ${backends.join(', ')} (not run: ${notRun.join(', ')})`, () => {
  /** The first of the `cases` is honest, and the rest are not. */
  async function expectAgreement(publicKey, ownMethod, poolMethod, cases) {
    const expected = cases.map((each) => publicKey[ownMethod](each));
    expect(expected).toEqual(cases.map((_, index) => index === 0));
    for (const backend of backends) {
      addon.selectBackend(backend);
      const verdicts = await Promise.all(cases.map((each) => pool[poolMethod]({ publicKey, ...each })));
      expect([pool.engine, verdicts]).toEqual([`native (${backend})`, expected]);
    }
  }
  const changed = (honest, ...changes) => [{}, ...changes].map((change) => ({ ...honest, ...change }));

  // The honest and forged cases of tests/blind and tests/credential also go to the addon, on the fastest backend.
  test.each([
    ...['mayo1-fast', 'uov-fast', 'mayo3-fast', 'rain-mayo1-fast'].map((name) => [name, 'v2']),
    ['mayo1-fast-privacy-pass', 'v2'],
    ['mayo1-fast-traceable', 'v2'],
    ['mayo1-fast', 'v1'],
  ])('a %s token of %s', async (name, folder) => {
    const [publicKey, honest] = await storedToken(name, folder);
    const { token } = honest;
    // A tampered token costs a whole verification, so the slow schemes have none but a short one.
    const tampered = /^(mayo1|uov)-fast/.test(name)
      ? [{ token: flipped(token, 999) }, { context: 'another' }]
      : [];
    await expectAgreement(
      publicKey,
      'verify',
      'verify',
      changed(honest, { token: token.slice(0, -1) }, ...tampered),
    );
  });

  test.each(STORED_CARDS)('a showing of $name', async ({ name }) => {
    const { text, bytes } = readFixture(name);
    const { publicKey } = await IssuerKey.fromBytes(bytes.secretKey);
    const cases = changed(
      { token: bytes.token, policy: POLICY, disclosed: { tier: 3 }, tag: text.rateTag, context: CONTEXT },
      { token: flipped(bytes.token, 999) },
      { token: new Uint8Array() },
      { disclosed: { tier: 4 } },
      { tag: text.pseudonym },
      { tag: undefined },
      { context: '' },
    );
    await expectAgreement(publicKey, 'verify', 'verifyShowing', cases);
  });

  test('a spend', async () => {
    const { bytes } = readFixture('credential-balance-fast');
    const { publicKey } = await BalanceKey.fromBytes(bytes.secretKey);
    const { request: spend } = await PendingBalance.fromBytes(bytes.spending, { publicKey });
    const cases = changed(
      { spend, policy: SPEND_POLICY, context: CONTEXT },
      { spend: flipped(spend, 999) },
      { spend: new Uint8Array() },
      { policy: { disclose: ['plan'] } },
      { context: '' },
    );
    await expectAgreement(publicKey, 'verifySpend', 'verifySpend', cases);
  });
});

test('a refusal keeps its code, a panic is an error, and a dead thread is replaced', async () => {
  const [publicKey, honest] = await storedToken('mayo1-fast', 'v2');
  const workers = watchWorkers();
  const own = await createWith(built, { engine: 'native' });
  onTestFinished(() => own.close());
  await refusal(() => own.verify({ publicKey, ...honest, metadata: 'any' }), 'metadata-unsupported');
  expect(() => addon.provokePanic()).toThrow(expect.objectContaining({ code: 'internal' }));
  await workers[0].terminate();
  expect(await own.verify({ publicKey, ...honest })).toBe(true);
  expect([addon.selectBackend('sse1'), own.engine]).toEqual([false, `native (${fastest})`]);
});

test('without the addon, or when told to, a pool uses WebAssembly and says nothing', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warn.mockRestore());
  expect(await engineWith('')).toBe('webassembly');
  expect(await engineWith(built, { engine: 'webassembly' })).toBe('webassembly');
  expect(warn).not.toHaveBeenCalled();
  await refusal(() => createWith('', { engine: 'native' }), 'missing-driver', /not installed.*build-addon/);
  await refusal(() => createWith(built, { engine: 'wasm' }), 'invalid-argument');
});

test.each([
  ['of another version', 'package.json', (text) => text.replace(/"version": "/, '$&9'), /built for pqveil 9/],
  ['of other sources', 'package.json', (text) => text.replace(/"sources": "/, '$&0'), /another revision/],
  ['that was cut short', 'pqveil.node', (text) => text.slice(0, 9999), /pqveil\.node has changed/],
  ['with a damaged manifest', 'package.json', (text) => text.slice(0, 9), /JSON/],
])('an addon %s is a warning, or an error where it is required', async (_, file, change, reason) => {
  const folder = newFolder();
  cpSync(built, folder, { recursive: true });
  writeFileSync(join(folder, file), change(readFileSync(join(folder, file), 'latin1')), 'latin1');
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  expect(await engineWith(folder)).toBe('webassembly');
  expect(warn.mock.calls).toEqual([[expect.stringMatching(reason), { code: 'PQVEIL_ADDON' }]]);
  await refusal(() => createWith(folder, { engine: 'native' }), 'missing-driver', reason);
});

test('an addon for another system is refused with the reason', async () => {
  const folder = newFolder();
  const file = join(folder, 'libpqveil_addon.so');
  writeFileSync(file, 'not a library of this system');
  await buildAddon(folder, { script: reporting(file) });
  const create = () => createWith(join(folder, 'pqveil-native'), { engine: 'native' });
  await refusal(create, 'missing-driver', /did not load \(.*pqveil\.node.*build-addon --force/);
});

test('an addon that is installed beside pqveil is found', async () => {
  const cwd = newFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(root, join(cwd, 'node_modules/pqveil'));
  symlinkSync(built, join(cwd, 'node_modules/pqveil-native'));
  const code =
    "require('pqveil/pool').VerifierPool.create({ workers: 1 }).then(({ engine }) => console.log(engine))";
  const env = { ...process.env, PQVEIL_NATIVE: undefined };
  expect(await exec(process.execPath, ['--preserve-symlinks', '--eval', code], { cwd, env })).toBe(
    `native (${fastest})\n`,
  );
});

test('a server uses the addon, and says so', async () => {
  const { json, serve } = shellIn(project);
  await json('rotate keys');
  const line = 'verifier --keys keys --issuer-name issuer.example --origin-name site.example --workers 1';
  expect(await serve(line, { PQVEIL_NATIVE: 'pqveil-native' })).toMatchObject({
    engine: `native (${fastest})`,
  });
});

test('a build replaces another only by force, and a failed one leaves nothing', async () => {
  await expect(buildAddon(project)).rejects.toThrow('Pass --force');
  const folder = newFolder();
  await expect(buildAddon(folder, { script: 'exit 101' })).rejects.toThrow('needs Rust');
  expect(existsSync(join(folder, 'pqveil-native'))).toBe(false);
});

test("the benchmark's cases run, and each target is of one of them", async () => {
  const suite = await nativeSuite(addon);
  const rows = [];
  for (const { name, create } of suite.subjects) {
    rows.push({ name, times: {} });
    for (const [label, operation] of Object.entries(create().operations))
      rows.at(-1).times[label] = await timeOnce(operation);
  }
  expect(rows.map(({ name }) => name)).toEqual([
    'webassembly',
    ...backends.map((name) => `native (${name})`),
  ]);
  expect(nativeTables(suite, { runtime: 'Node', y: 1, rows })).not.toContain('| – |');
});
