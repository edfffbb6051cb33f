// Signatures of every family, rings and ring files.
import assert from 'node:assert/strict';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { SIGN_SCHEMES } from '../sign/support/sign.js';
import { bare, textFormMutator } from '../support/checksums.js';
import { mutateBytes, mutateText } from '../fuzz/mutations.js';
import { assertSame, verifier } from '../fuzz/oracles.js';

const message = 'a message';

const signature = ({ SigningKey }, scheme, { kind, cases = 0, profile } = {}) => ({
  name: `${scheme} signature${profile ? `, ${profile}` : ''}`,
  kind,
  cases,
  async prepare() {
    const key = await SigningKey.generate({ scheme });
    return verifier([key.sign({ message, ...(profile && { profile }) })], (signature) =>
      key.publicKey.verify({ signature, message }),
    );
  },
});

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

export const SIGNATURES = [
  ...SIGN_SCHEMES.flatMap((scheme) => [
    signature(sign, scheme, { kind: 'Signature', cases: 6, profile: 'fast' }),
    signature(sign, scheme, { kind: 'Signature', profile: 'short' }),
  ]),
  signature(kkw, 'kkw1-fast', { kind: 'Signature', cases: 4 }),
  signature(kkw, 'kkw1-short', { kind: 'Signature' }),
  signature(kkw, 'kkw5-fast', { kind: 'Signature' }),
  signature(mayo, 'mayo1', { cases: 20 }),
  ...['mayo2', 'mayo3', 'mayo5'].map((scheme) => signature(mayo, scheme)),
  signature(picnic, 'picnic-l1-fs', { cases: 4 }),
  ...['picnic-l1-ur', 'picnic-l3-fs', 'picnic-l5-ur'].map((scheme) => signature(picnic, scheme)),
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
