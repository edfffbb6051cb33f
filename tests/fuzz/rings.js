// Targets for a class of ring: as bytes and as a file.
import assert from 'node:assert/strict';
import { bare, textFormMutator } from './checksums.js';
import { mutateBytes, mutateText } from './mutations.js';
import { assertSame } from './oracles.js';

function mutateRingFile(random, file, files) {
  if (random.oneIn(2)) return mutateText(random, file, files);
  const lines = file.match(/pqveil:\S+/g);
  return file.replace(random.pick(lines), (line) => textFormMutator(mutateBytes)(random, line, lines));
}

const keysIn = (file) =>
  file
    .split(/[\n\r\x85\u2028\u2029]/)
    .map((line) => bare(line.split('#')[0]))
    .filter(Boolean)
    .sort();

/** `rings()` makes the samples. */
export const ringForms = (name, Ring, rings) => [
  {
    name: `${name}, bytes`,
    kind: 'Ring',
    cases: 50,
    prepare: async () => ({
      samples: (await rings()).map((ring) => ring.toBytes()),
      check: async (bytes) =>
        assertSame((await Ring.from((await Ring.fromBytes(bytes)).members())).toBytes(), bytes),
    }),
  },
  {
    name: `${name}, file`,
    cases: 50,
    prepare: async () => ({
      samples: (await rings()).map((ring) => `# The board\n\n${ring.toText().replace('\n', ' # chair\r\n')}`),
      mutate: mutateRingFile,
      check: async (file) => assert.deepEqual(keysIn((await Ring.fromText(file)).toText()), keysIn(file)),
    }),
  },
];
