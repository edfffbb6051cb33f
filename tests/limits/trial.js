// Tries the one input that its argument names.
import assert from 'node:assert/strict';
import { INPUTS } from './inputs.js';
import { cpuMs, peakMiB } from './usage.js';

/** The builder, the slowest, counts up to its limit before it can refuse. */
const MOST_MS_TO_REFUSE = 2000;
/** Between two sizes that differ eightfold, a linear cost grows 8 times and a quadratic one 64 times. */
const [STEP, MOST_GROWTH] = [8, 24];
/** Shorter times are mostly compiling and collecting garbage. */
const LEAST_MS = 25;

// Each temporary folder and each child adds one.
process.setMaxListeners(50);

const input = INPUTS.find(({ name }) => name === process.argv[2]);
const { usual, limit, largest = limit, farBeyond = 4 * limit, within = ['ok'], beyond = 'too-large' } = input;

/** The command has an error class of its own, with the same codes. */
function codeOf(error) {
  if (error.name === 'PqveilError' || error.constructor.name === 'CommandError') return error.code;
  throw error;
}

async function timeAt(size, expected) {
  const action = await input.prepare(size);
  const start = cpuMs();
  const outcome = await (async () => ((await action()) === false ? 'false' : 'ok'))().catch(codeOf);
  const ms = cpuMs() - start;
  console.log(`${size} ${outcome} in ${Math.round(ms)} ms`);
  assert(expected.includes(outcome), `At ${size} it gave ${outcome}, not ${expected.join(' or ')}.`);
  return ms;
}

await timeAt(Math.min(10 * usual, largest), within);
if (largest > 10 * usual) {
  const smaller = await timeAt(Math.max(usual, Math.ceil(largest / STEP)), within);
  const larger = await timeAt(largest, within);
  assert(larger <= MOST_GROWTH * Math.max(smaller, LEAST_MS), 'Its time grows faster than its size.');
}
for (const size of limit === undefined ? [] : [limit + 1, farBeyond])
  assert((await timeAt(size, [beyond])) <= MOST_MS_TO_REFUSE, `It is slow to refuse ${size}.`);
console.log(`${peakMiB()} MiB`);
process.exit();
