// Every test runner, and how to count its results.

import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cargo, WASM_TARGET } from './cargo.js';
import { cargoTarget, vectors } from './paths.js';
import { Failure, runPackage } from './process.js';

/** @typedef {(counts: import('./tally.js').Counts, env: NodeJS.ProcessEnv) => Promise<void>} Runner */

/**
 * @param {...string} args
 * @returns {Runner}
 */
function cargoTest(...args) {
  return async (counts, env) => {
    let output = '';
    try {
      await cargo(['test', '--no-fail-fast', ...args], {
        env,
        yields: true,
        onOutput: (text) => (output += text),
      });
    } finally {
      for (const [, passed, failed] of output.matchAll(/^test result: .* (\d+) passed; (\d+) failed/gm)) {
        counts.passed += Number(passed);
        counts.failed += Number(failed);
      }
    }
  };
}

/**
 * Runs a program that writes a JSON report, and reads the report even when the program fails.
 * @param {(file: string) => Promise<void>} runWith
 * @param {(json: string) => void} read
 */
async function withReport(runWith, read) {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-report-'));
  const file = join(folder, 'report.json');
  try {
    await runWith(file);
  } finally {
    if (existsSync(file)) read(readFileSync(file, 'utf8'));
    rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} project Its name, or a pattern.
 * @returns {Runner}
 */
function vitest(project) {
  return async (counts, env) => {
    const reporters = ['--reporter=default', '--reporter=json'];
    await withReport(
      (file) =>
        runPackage('vitest', ['vitest', 'run', '--project', project, ...reporters, `--outputFile=${file}`], {
          env: { ...env, PQVEIL_REFERENCE_BIN: join(cargoTarget, 'debug') },
        }),
      (json) => {
        const { numPassedTests, numFailedTests } = JSON.parse(json);
        counts.passed += numPassedTests;
        counts.failed += numFailedTests;
      },
    );
  };
}

/**
 * @param {...string} args
 * @returns {Runner}
 */
function playwright(...args) {
  return (counts, env) =>
    withReport(
      (file) =>
        runPackage('@playwright/test', ['playwright', 'test', '--reporter=list,json', ...args], {
          env: { ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: file },
        }),
      (json) => {
        const { expected, unexpected, flaky } = JSON.parse(json).stats;
        counts.passed += expected;
        counts.failed += unexpected + flaky;
      },
    );
}

/** @type {Runner} */
async function nativeTests(counts, env) {
  await cargoTest('--workspace')(counts, env);
  // These are ignored by default, so that without their files they report as skipped and not as passed.
  if (existsSync(vectors))
    await cargoTest('--workspace', '--tests', '--', '--ignored', 'vector_file')(counts, env);
}

/**
 * Only `primitives` has code of its own for WebAssembly, and `proofs` has kernels on its vectors. The schemes are the
 * same code on both targets, so their tests run once, natively, and Vitest runs what is shipped of them.
 */
const SIMD_CRATES = ['--package=pqveil-primitives', '--package=pqveil-proofs'];
/** It has no such tests. With it, the macros have the native stage's features, and are not compiled again. */
const SAME_MACROS = '--package=pqveil-export';

/** @type {Record<string, { title: string, runner: Runner, usesRegistry?: boolean }>} */
export const TEST_STAGES = {
  native: { title: 'Rust tests, native', runner: nativeTests },
  wasm: {
    title: 'Rust tests, WebAssembly',
    runner: cargoTest(...SIMD_CRATES, SAME_MACROS, '--tests', '--target', WASM_TARGET),
  },
  vitest: { title: 'Vitest', runner: vitest('library*') },
  playwright: { title: 'Playwright', runner: playwright() },
  firefox: {
    title: 'Playwright, Firefox',
    runner: playwright('--config=playwright.firefox.config.ts', '--grep=@firefox'),
  },
  packaging: { title: 'Packaging', runner: vitest('packaging'), usesRegistry: true },
  tarball: { title: 'Tarball', runner: vitest('tarball'), usesRegistry: true },
};

/**
 * The programs that Vitest compares the package with, and the addon, which `cargo test` would not build.
 * @param {import('./tally.js').Tally} tally
 * @param {NodeJS.ProcessEnv} env
 * @param {boolean} withTests Whether the native tests follow. Compiling them now gives both the same dependencies.
 */
export function buildReference(tally, env, withTests) {
  const args = ['build', '--workspace', '--lib', '--bins', ...(withTests ? ['--tests'] : [])];
  return tally.stage('Reference programs', () => cargo(args, { env }));
}

/**
 * @param {import('./tally.js').Tally} tally
 * @param {NodeJS.ProcessEnv} env
 * @param {string} stage A key of TEST_STAGES.
 */
export function runTests(tally, env, stage) {
  const { title, runner, usesRegistry } = TEST_STAGES[stage];
  // Each of hundreds of Node processes would parse these certificates, which takes longer than the rest of its start.
  const certificates = usesRegistry ? {} : { NODE_EXTRA_CA_CERTS: undefined };
  return tally.stage(title, async (counts) => {
    await runner(counts, { ...env, ...certificates, PQVEIL_VECTORS: vectors });
    // The WebAssembly runner succeeds on a binary whose tests are all plain `#[test]`s, and runs none.
    if (counts.passed === 0) throw new Failure('No test ran.');
  });
}

export function warnOfMissingVectors() {
  if (existsSync(vectors)) return;
  const rule = '!'.repeat(80);
  console.error(`\n${rule}\nNOT CHECKED AGAINST OUTSIDE TEST VECTORS: there is no folder ${vectors}.`);
  console.error(`Set PQVEIL_VECTORS to the folder that holds them.\n${rule}`);
}
