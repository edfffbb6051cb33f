// npm run fuzz:rust [-- <target>… --seconds N --replay FILE]: libFuzzer on the Rust parsers.
//
// It runs libfuzzer-sys through plain cargo. cargo-fuzz would be one more tool to compile, and it finds only the
// targets that Cargo.toml lists.

import { mkdirSync, readdirSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { cargo, FUZZ_MANIFEST } from './lib/cargo.js';
import { cargoTarget, rustCore } from './lib/paths.js';
import { announce, Failure, main, query, run } from './lib/process.js';
import { Tally } from './lib/tally.js';
import { setUpRust } from './setup/rust.js';

/** The instrumentation that libFuzzer steers by, all of which stable Rust has. */
const COVERAGE = [
  '-Cpasses=sancov-module',
  ...['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'].map(
    (option) => `-Cllvm-args=-sanitizer-coverage-${option}`,
  ),
];
const HANG_SECONDS = 60;

function readArguments() {
  const { values, positionals } = parseArgs({
    options: { seconds: { type: 'string', default: '60' }, replay: { type: 'string' } },
    allowPositionals: true,
  });
  const all = readdirSync(join(rustCore, 'fuzz', 'src', 'bin')).map((file) => parse(file).name);
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new Failure(`There is no target "${unknown}". Choose from: ${all.join(', ')}.`);
  // libFuzzer takes 0 to mean for ever.
  if (!/^[1-9]\d*$/.test(values.seconds)) throw new Failure('--seconds takes a whole number above 0.');
  if (values.replay !== undefined && positionals.length !== 1)
    throw new Failure('--replay needs one target.');
  return { ...values, targets: positionals.length > 0 ? positionals : all };
}

/**
 * @param {string[]} targets
 * @returns {Promise<string>} The folder of their programs.
 */
async function compile(targets) {
  const env = await setUpRust();
  // Naming the platform keeps the flags from build scripts, which are not linked with libFuzzer.
  const host = query('rustc', ['--print', 'host-tuple'], env);
  const options = [FUZZ_MANIFEST, '--profile=fuzz', '--features=engine', `--target=${host}`];
  await cargo(['build', ...options, ...targets.map((name) => `--bin=${name}`)], {
    env: { ...env, CARGO_ENCODED_RUSTFLAGS: COVERAGE.join('\x1f') },
  });
  return join(cargoTarget, `${host}`, 'fuzz');
}

/**
 * Each run goes on from the corpus of the last.
 * @param {string} program
 * @param {string} name
 * @param {string} seconds
 */
async function fuzz(program, name, seconds) {
  const corpus = join(cargoTarget, 'fuzz-corpus', name);
  const crashes = join(cargoTarget, 'fuzz-crashes');
  for (const folder of [corpus, crashes]) mkdirSync(folder, { recursive: true });
  const options = [
    `-max_total_time=${seconds}`,
    `-timeout=${HANG_SECONDS}`,
    `-artifact_prefix=${join(crashes, name)}-`,
    // Rewards a near miss in a comparison, such as that of one byte with a constant.
    '-use_value_profile=1',
    '-print_final_stats=1',
  ];
  await run(program, [...options, corpus], { env: { ...process.env, PQVEIL_FUZZ_CORPUS: corpus } }).catch(
    (error) => {
      announce(`If an input was saved above, repeat it with: npm run fuzz:rust -- ${name} --replay <file>`);
      throw error;
    },
  );
}

await main(async () => {
  const { targets, seconds, replay } = readArguments();
  const programs = await compile(targets);
  const tally = new Tally();
  for (const name of targets) {
    await tally.stage(name, async (counts) => {
      const program = join(programs, name);
      await (replay === undefined ? fuzz(program, name, seconds) : run(program, [resolve(replay)]));
      counts.passed++;
    });
  }
  tally.report();
});
