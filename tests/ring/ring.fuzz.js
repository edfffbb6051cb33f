// Ring signatures, rings and ring files.
import assert from 'node:assert/strict';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { bare, textFormMutator } from '../fuzz/checksums.js';
import { mutateBytes, mutateText } from '../fuzz/mutations.js';
import { assertSame, verifier } from '../fuzz/oracles.js';
import { SIGN_SCHEMES } from '../sign/support/sign.js';

const message = 'a message';

async function ringOf(length, scheme) {
  const keys = await Promise.all(Array.from({ length }, () => sign.SigningKey.generate({ scheme })));
  return { key: keys[0], ring: await Ring.from(keys.map(({ publicKey }) => publicKey)) };
}

const rings = () =>
  Promise.all(
    SIGN_SCHEMES.flatMap((scheme) => [1, 2, 5].map(async (size) => (await ringOf(size, scheme)).ring)),
  );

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

export const targets = [
  ...SIGN_SCHEMES.map((scheme) => ({
    name: `${scheme} ring signature`,
    kind: 'RingSignature',
    cases: 6,
    async prepare() {
      const { key, ring } = await ringOf(5, scheme);
      return verifier([ring.sign({ key, message })], (signature) => ring.verify({ signature, message }));
    },
  })),
  {
    name: 'ring, bytes',
    kind: 'Ring',
    cases: 50,
    prepare: async () => ({
      samples: (await rings()).map((ring) => ring.toBytes()),
      check: async (bytes) =>
        assertSame((await Ring.from((await Ring.fromBytes(bytes)).members())).toBytes(), bytes),
    }),
  },
  {
    name: 'ring, file',
    cases: 50,
    prepare: async () => ({
      samples: (await rings()).map((ring) => `# The board\n\n${ring.toText().replace('\n', ' # chair\r\n')}`),
      mutate: mutateRingFile,
      check: async (file) => assert.deepEqual(keysIn((await Ring.fromText(file)).toText()), keysIn(file)),
    }),
  },
];
