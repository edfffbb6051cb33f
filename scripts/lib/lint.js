// The formatters, linters and type checks.

import { setUpTypeDoc } from '../setup/packages.js';
import { cargo, FUZZ_MANIFEST, PACKAGE_CRATES, WASM_TARGET } from './cargo.js';
import { runPackage } from './process.js';

/** The build checks ts/. */
const TYPESCRIPT_PROJECTS = ['scripts', 'web-demo', 'tests'];

/**
 * @param {import('./tally.js').Tally} tally
 * @param {NodeJS.ProcessEnv} env
 */
export async function lintRust(tally, env) {
  /** @param {...string} selection */
  const clippy = (...selection) =>
    cargo(['clippy', '--all-features', ...selection, '--', '-D', 'warnings'], { env, yields: true });

  await tally.stage('cargo fmt', () => cargo(['fmt', '--all', '--check'], { env }));
  await tally.stage('cargo package', () => cargo([...PACKAGE_CRATES, '--no-verify', '--quiet'], { env }));
  await tally.stage('clippy, native', () => clippy('--workspace', '--all-targets'));
  // With its dependencies, this crate is all that is shipped. The tests and the reference are the same on both targets.
  await tally.stage('clippy, WebAssembly', () => clippy('--package=pqveil-wasm', '--target', WASM_TARGET));
  await tally.stage('fmt and clippy, fuzzing', async () => {
    await cargo(['fmt', FUZZ_MANIFEST, '--check'], { env });
    // Without its feature, so that no C++ is compiled.
    await cargo(['clippy', FUZZ_MANIFEST, '--', '-D', 'warnings'], { env, yields: true });
  });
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
