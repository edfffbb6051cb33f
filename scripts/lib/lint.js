// The formatters, linters and type checks.

import { setUpTypeDoc } from '../setup/packages.js';
import { cargo, WASM_TARGET } from './cargo.js';
import { runPackage } from './process.js';

/** The build checks ts/. */
const TYPESCRIPT_PROJECTS = ['scripts', 'web-demo', 'tests'];

/**
 * @param {import('./tally.js').Tally} tally
 * @param {NodeJS.ProcessEnv} env
 */
export async function lintRust(tally, env) {
  /** @param {...string} target */
  const clippy = (...target) =>
    cargo(['clippy', '--workspace', '--all-targets', '--all-features', ...target, '--', '-D', 'warnings'], {
      env,
      yields: true,
    });

  await tally.stage('cargo fmt', () => cargo(['fmt', '--all', '--check'], { env }));
  await tally.stage('clippy, native', () => clippy());
  await tally.stage('clippy, WebAssembly', () => clippy('--target', WASM_TARGET));
}

/**
 * Needs the built package, whose types the demo imports.
 * @param {import('./tally.js').Tally} tally
 */
export async function lintJavaScript(tally) {
  await tally.stage('Biome', () => runPackage('@biomejs/biome', ['biome', 'ci', '--error-on-warnings']));
  // scripts/api is checked against TypeDoc's types.
  await tally.stage('Set-up, TypeDoc', setUpTypeDoc);
  for (const project of TYPESCRIPT_PROJECTS) {
    await tally.stage(`tsc, ${project}`, () => runPackage('typescript', ['tsc', '--noEmit', '-p', project]));
  }
}
