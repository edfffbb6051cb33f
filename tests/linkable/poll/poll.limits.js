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

export const inputs = [
  terms('question', 50, 1024, (size) => ({ question: text(size, 'é') })),
  terms('choices', 4, 256, (size) => ({ choices: times(size, String) })),
  {
    name: 'poll file, members',
    usual: 1000,
    limit: 2 ** 21,
    async prepare(size) {
      const ring = size <= 2 ** 21 ? await ringOf(size) : undefined;
      const file = ring ? (await Poll.create({ ...TERMS, ring })).toText() : text(385 * MiB, '\n');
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
  {
    name: 'poll ballots file, refused lines',
    usual: 10_000,
    limit: 2 ** 21,
    async prepare(size) {
      const { poll } = await newPoll(1);
      async function* lines() {
        for (let left = size; left > 0; left -= 4096) yield 'x\n'.repeat(Math.min(left, 4096));
      }
      return () => tally({ poll, ballots: lines() });
    },
  },
];
