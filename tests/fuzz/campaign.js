// One target under one seed. A case depends only on those two and on its number.
import assert from 'node:assert/strict';
import { memories } from '../support/memory.js';
import { mutateBytes } from './mutations.js';
import { Random, withSource } from './random.js';

/** Of one module's memory, which never shrinks. The largest valid sample needs under half. */
const MOST_MEMORY = 256 << 20;

/** The command has an error class of its own, with the same codes. */
const isRefusal = (error) =>
  (error?.name === 'PqveilError' || error?.constructor.name === 'CommandError') &&
  error.code !== 'internal' &&
  !(error.cause instanceof TypeError || error.cause instanceof RangeError);

/**
 * A target's `prepare()` gives valid `samples`, a `check(input, index)`, and a `mutate` unless they are plain bytes.
 * `check` parses a mutation of the sample at `index`, and asserts what must hold. It refuses by returning `false`, or
 * by letting a typed error through. A target that starts a server also gives its `close()`.
 */
export async function openCampaign({ name, prepare }, seed) {
  const seeded = (label, work) => withSource(new Random(seed, name, label).bytes, work);
  const { samples, check, mutate = mutateBytes, close = () => {} } = await seeded('corpus', prepare);
  for (const [index, sample] of samples.entries())
    assert.notEqual(await seeded('sample', () => check(sample, index)), false, `${name} refuses a sample.`);

  async function outcomeOf(input, index) {
    try {
      return (await check(input, index)) === false ? 'refused' : 'accepted';
    } catch (error) {
      if (isRefusal(error)) return error.code;
      throw error;
    }
  }

  /** The case's outcome. A fault is thrown, with the way to repeat it. */
  async function run(number) {
    const random = new Random(seed, name, number);
    const index = random.below(samples.length);
    let input;
    do input = mutate(random, samples[index], samples);
    while (Buffer.from(input).equals(Buffer.from(samples[index])));
    try {
      const outcome = await withSource(random.bytes, () => outcomeOf(input, index));
      assert(
        memories.every(({ buffer }) => buffer.byteLength <= MOST_MEMORY),
        'A module took too much memory.',
      );
      return outcome;
    } catch (cause) {
      const shown = typeof input === 'string' ? JSON.stringify(input) : Buffer.from(input).toString('hex');
      const again = `npm run fuzz -- --seed ${seed} --only "${name}" --case ${number}`;
      throw new Error(`${name}: ${cause.message}\nInput: ${shown.slice(0, 400)}\nRepeat: ${again}`, {
        cause,
      });
    }
  }
  return { samples, run, close };
}
