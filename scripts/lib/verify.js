// What `npm test`, `npm run lint` and CI share: set up, build, check, and end with the totals.

import { startSetUp } from '../setup/index.js';
import { build } from './build.js';
import { lintJavaScript, lintRust } from './lint.js';
import { Tally } from './tally.js';
import { buildReference, runTests, warnOfMissingVectors } from './test.js';

/**
 * @typedef {object} Checks
 * @property {boolean} [lint]
 * @property {string[]} [tests] Keys of TEST_STAGES.
 */

/**
 * Two lanes keep both cores of a small machine busy. Rust's needs no package, and takes what the other leaves idle.
 * @param {Tally} tally
 * @param {NodeJS.ProcessEnv} env
 * @param {Promise<boolean>} hasPrograms Settles when `env` also names the programs that the package's tests need.
 * @param {Checks} checks
 */
async function runLanes(tally, env, hasPrograms, { lint = false, tests = [] }) {
  /** @param {string} stage */
  const test = async (stage) => tests.includes(stage) && runTests(tally, env, stage);
  // First, since Vitest waits for it, and the Rust stages would hold cargo's lock against it.
  const reference = tests.includes('vitest') && buildReference(tally, env, tests.includes('native'));

  async function rustLane() {
    await reference;
    await test('native');
    await test('wasm');
    if (lint) await lintRust(tally, env);
  }

  async function packageLane() {
    if (!(await tally.stage('Build', () => build(env)))) return;
    if (lint) await lintJavaScript(tally);
    if (!(await hasPrograms)) return;
    const vitest = Promise.resolve(reference).then(() => test('vitest'));
    const browsers = test('playwright').then(() => test('firefox'));
    await Promise.all([browsers, vitest, test('packaging')]);
    // Packing may rebuild dist/, so it follows whatever reads that.
    await test('tarball');
  }

  await Promise.all([rustLane(), packageLane()]);
  // Said last, next to the totals, where it cannot scroll out of sight.
  if (tests.length > 0) warnOfMissingVectors();
}

/**
 * @param {import('../setup/index.js').Needs} needs
 * @param {Checks} checks
 */
export async function verify(needs, checks) {
  const tally = new Tally();
  const { tools, programs } = startSetUp(needs);
  /** @type {NodeJS.ProcessEnv} */
  const env = {};
  const hasTools = tally.stage('Set-up, build tools', async () => Object.assign(env, await tools));
  const hasPrograms = tally.stage('Set-up, test programs', async () => {
    const paths = await programs;
    // The tools' environment is the whole of this process's, so it must not come second.
    await hasTools;
    Object.assign(env, paths);
  });
  if (await hasTools) await runLanes(tally, env, hasPrograms, checks);
  await hasPrograms;
  tally.report();
}
