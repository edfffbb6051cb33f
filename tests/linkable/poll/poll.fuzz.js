// Poll files, ballots and ballots files.
import assert from 'node:assert/strict';
import { Poll } from 'pqveil/linkable/poll';
import { BallotsReader } from '../../../dist/linkable/poll/ballots-file.js';
import { mutateText } from '../../fuzz/mutations.js';
import { inPieces, newPoll } from './support/polls.js';

async function entriesOf(file, size) {
  const [reader, entries] = [new BallotsReader(), []];
  for await (const piece of inPieces(file, size)) entries.push(...reader.read(piece));
  return [...entries, ...reader.end()];
}

export const targets = [
  {
    name: 'poll file',
    cases: 60,
    async prepare() {
      const file = (await newPoll(2)).poll.toText();
      return {
        samples: [file, `\ufeff# Ours\r\n${file.replaceAll('\n', '\r\n')}`],
        mutate: mutateText,
        check: async (text) => assert.equal((await Poll.fromText(text)).toText(), file),
      };
    },
  },
  {
    name: 'poll ballot',
    cases: 12,
    async prepare() {
      const { keys, poll } = await newPoll(2);
      const ballot = poll.vote({ key: keys[0], choice: 'Park' });
      const honest = poll.check(ballot);
      return {
        samples: [ballot],
        mutate: mutateText,
        check(text) {
          let found;
          assert.doesNotThrow(() => {
            found = poll.check(text);
          });
          if (found.isValid) assert.deepEqual([found, text.trim()], [honest, ballot]);
          return found.isValid;
        },
      };
    },
  },
  {
    name: 'poll ballots file',
    cases: 60,
    prepare: async () => ({
      samples: ['\ufeffpqveil-ballot:1:a\r\n\n# é\rpqveil-bpqveil-ballot:1:b\n'],
      mutate: mutateText,
      check: async (file) => assert.deepEqual(await entriesOf(file, 3), await entriesOf(file, Infinity)),
    }),
  },
];
