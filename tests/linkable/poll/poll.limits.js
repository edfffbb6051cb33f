import { LinkableRing } from 'pqveil/linkable';
import { Poll, tally } from 'pqveil/linkable/poll';
import { KiB, MiB, text, times } from '../../limits/sizes.js';
import { newPoll, TERMS } from './support/polls.js';

const terms = (name, usual, limit, changesFor) => ({
  name: `poll, ${name}`,
  usual,
  limit,
  async prepare(size) {
    const options = { ...TERMS, ring: (await newPoll(1)).ring, ...changesFor(size) };
    return async () => Poll.fromText((await Poll.create(options)).toText());
  },
});

/** A ring whose members are the numbers from 0. */
async function ringOf(size) {
  const bytes = Buffer.alloc(7 + 32 * size);
  bytes.set((await newPoll(1)).ring.toBytes().subarray(0, 3));
  bytes.writeUInt32LE(size, 3);
  for (let index = 0; index < size; index++) bytes.writeUInt32BE(index, 7 + 32 * index);
  return LinkableRing.fromBytes(bytes);
}

/** A stream of so many units. */
const ballotsFile = (name, unit, sizes) => ({
  name: `poll ballots file, ${name}`,
  ...sizes,
  async prepare(size) {
    const { poll } = await newPoll(1);
    async function* pieces() {
      for (let left = size; left > 0; left -= 4096) yield unit.repeat(Math.min(left, 4096));
    }
    return () => tally({ poll, ballots: pieces() });
  },
});

export const inputs = [
  terms('question', 50, 1024, (size) => ({ question: text(size, 'é') })),
  terms('choices', 4, 256, (size) => ({ choices: times(size, String) })),
  {
    name: 'poll file, members',
    usual: 1000,
    largest: 2 ** 21,
    async prepare(size) {
      const file = (await Poll.create({ ...TERMS, ring: await ringOf(size) })).toText();
      return () => Poll.fromText(file);
    },
  },
  {
    name: 'poll file, blank lines in its head',
    usual: 10 * KiB,
    largest: 64 * MiB,
    within: ['truncated'],
    async prepare(size) {
      const file = text(size, '\r', 'pqveil poll 1');
      return () => Poll.fromText(file);
    },
  },
  {
    name: 'poll ballot',
    usual: 2 * KiB,
    limit: 32 * KiB,
    within: ['false'],
    beyond: 'false',
    async prepare(size) {
      const { poll } = await newPoll(1);
      const ballot = text(size, 'A', `pqveil-ballot:1:${poll.id}:1:`);
      return () => poll.check(ballot).isValid;
    },
  },
  ballotsFile('refused lines', 'x\n', { usual: 10_000, largest: 2 ** 21 }),
  // Only reading that far shows that a stream is past the limit.
  ballotsFile('too many refused lines', 'x\n', { usual: 2 ** 21, largest: 2 ** 23, within: ['too-large'] }),
  ballotsFile('one line', 'pqveil-b', { usual: 10_000, largest: 2 ** 27 }),
];
