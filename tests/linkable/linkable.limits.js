import { LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import { keyPairInputs } from '../limits/keys.js';
import { KiB, MiB, overlong, overlongProof, shortInput, text } from '../limits/sizes.js';
import { ringAround, ringBytesAround } from './support/members.js';

const MAX_MEMBERS = 2 ** 21;
const SIGNED = { scope: 'a poll', message: 'a message' };

async function signer(size = 2) {
  const key = await MemberKey.generate();
  return { key, ring: await ringAround(key, size) };
}

/** `prepare(size)` gives the call that loads a ring of that many. */
const members = (form, prepare) => ({
  name: `linkable members, ${form}`,
  usual: 1000,
  limit: MAX_MEMBERS,
  prepare,
});

/** The keys come from small rings, one after another, since all of them at once would fill the heap. */
async function fromKeys(size) {
  // Too many are refused before any is compared with another, so those may be repeats.
  if (size > MAX_MEMBERS) {
    const keys = new Array(size).fill((await MemberKey.generate()).publicKey);
    return () => LinkableRing.from(keys);
  }
  const parts = [];
  for (let left = size; left > 0; left -= 4096) parts.push((await signer(Math.min(left, 4096))).ring);
  function* keys() {
    for (const part of parts) yield* part.members();
  }
  return () => LinkableRing.from(keys());
}

const ringFile = (name, unit, changes) => ({
  name: `linkable ring file, ${name}`,
  usual: 10 * KiB,
  limit: 384 * MiB,
  // Four times the limit is more than a string can hold.
  farBeyond: 500 * MiB,
  async prepare(size) {
    const start = `${(await MemberKey.generate()).publicKey.toText()}\n`;
    const file = start.padEnd(size, unit);
    return () => LinkableRing.fromText(file);
  },
  ...changes,
});

const signedInput = (field, changes) =>
  shortInput(
    `linkable ${field}`,
    async () => {
      const { key, ring } = await signer();
      return (bytes) => {
        const signed = { ...SIGNED, [field]: bytes };
        return ring.verify({ ...signed, ...ring.sign({ ...signed, key }) });
      };
    },
    changes,
  );

export const inputs = [
  ...keyPairInputs('linkable', MemberKey, MemberPublicKey),
  members('as bytes and in a signature', async (size) => {
    const key = await MemberKey.generate();
    const bytes = ringBytesAround(key, size, size - 1);
    return async () => {
      const ring = await LinkableRing.fromBytes(bytes);
      return ring.verify({ ...SIGNED, ...ring.sign({ ...SIGNED, key }) });
    };
  }),
  // Most of its time goes to making two million objects.
  { ...members('as keys', fromKeys), cpuSeconds: 120 },
  members('in a file', async (size) => {
    const { key, ring } = await signer(Math.min(size, MAX_MEMBERS));
    // The count stops at the first key too many, so more than one adds nothing.
    const file = ring.toText() + (size > MAX_MEMBERS ? key.publicKey.toText() : '');
    return () => LinkableRing.fromText(file);
  }),
  ringFile('blank lines', '\r'),
  ringFile('comments', '# é\n'),
  {
    name: 'linkable ring file, one long line',
    usual: 100,
    limit: MiB,
    async prepare(size) {
      const file = text(size, ' ', (await MemberKey.generate()).publicKey.toText());
      return () => LinkableRing.fromText(file);
    },
  },
  overlong(
    'linkable ring bytes',
    async () => [(await signer()).ring.toBytes(), (bytes) => LinkableRing.fromBytes(bytes)],
    {
      limit: 7 + 32 * MAX_MEMBERS,
    },
  ),
  signedInput('scope'),
  signedInput('context'),
  signedInput('message', { limit: undefined, largest: 64 * MiB }),
  overlongProof('linkable signature', async () => {
    const { key, ring } = await signer();
    const { signature, tag } = ring.sign({ ...SIGNED, key });
    return [signature, (signature) => ring.verify({ ...SIGNED, signature, tag })];
  }),
  overlongProof('linkable ring, unlinkable signature', async () => {
    const [{ key, ring }, { message }] = [await signer(), SIGNED];
    return [
      ring.signUnlinkable({ key, message }),
      (signature) => ring.verifyUnlinkable({ signature, message }),
    ];
  }),
  {
    name: 'linkable tag',
    usual: 64,
    largest: 64 * MiB,
    within: ['false'],
    async prepare(size) {
      const { key, ring } = await signer();
      const { signature, tag } = ring.sign({ ...SIGNED, key });
      const longer = text(size, '0', tag);
      return () => ring.verify({ ...SIGNED, signature, tag: longer });
    },
  },
];
