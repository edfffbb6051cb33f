// A short run of each target under a fixed seed. `npm run fuzz` runs them for longer.
import { readFileSync } from 'node:fs';
import { PqveilError } from 'pqveil/blind';
import { expect, onTestFinished, test } from 'vitest';
import { openCampaign } from './campaign.js';
import { verifier } from './oracles.js';
import { TARGETS } from './targets.js';

const SEED = 1;
const QUICK = TARGETS.filter(({ cases }) => cases > 0);

const source = readFileSync(
  new URL('../../rust-core/schemes/src/blocks/format/kind.rs', import.meta.url),
  'utf8',
);
const KINDS = new Map(
  Array.from(source.matchAll(/^\s*(\w+) = (\d+),/gm), ([, name, byte]) => [name, Number(byte)]),
);

async function outcomesOf(target) {
  const { samples, run, close } = await openCampaign(target, SEED);
  onTestFinished(close);
  if (target.kind) for (const sample of samples) expect(sample[1]).toBe(KINDS.get(target.kind));
  const outcomes = [];
  while (outcomes.length < target.cases) outcomes.push(await run(outcomes.length));
  return outcomes;
}

test('every kind of encoding has a target that runs here', () => {
  expect(new Set(QUICK.flatMap(({ kind }) => kind ?? []))).toEqual(new Set(KINDS.keys()));
});

test.for(QUICK.map((target) => [target.name, target]))('%s', ([, target]) => outcomesOf(target));

const sample = new Uint8Array(40).fill(1);
const failingWith = (error) => ({
  samples: [sample],
  check(bytes) {
    if (bytes.length < sample.length) throw error;
  },
});

test.for([
  ['a trap', failingWith(new PqveilError('internal', 'It trapped.'))],
  ['an untyped error', failingWith(new RangeError('It read past the end.'))],
  [
    'a verifier that ignores the last byte',
    verifier([sample], (bytes) => bytes.length === 40 && bytes.subarray(0, 39).every((byte) => byte === 1)),
  ],
])('the fuzzer finds %s', async ([name, planted]) => {
  await expect(outcomesOf({ name, cases: 500, prepare: () => planted })).rejects.toThrow(
    /Repeat: npm run fuzz/,
  );
});
