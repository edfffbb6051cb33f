import { LinkableRing, MemberKey } from 'pqveil/linkable';
import { Poll } from 'pqveil/linkable/poll';

export const TERMS = {
  origin: 'https://club.example',
  question: 'Where do we meet?',
  choices: ['Café', 'Park', '2'],
};

export async function newPoll(size = 3, changes = {}) {
  const keys = await Promise.all(Array.from({ length: size }, () => MemberKey.generate()));
  const ring = await LinkableRing.from(keys.map(({ publicKey }) => publicKey));
  return { keys, ring, poll: await Poll.create({ ...TERMS, ring, ...changes }) };
}

const FIELDS = ['marker', 'version', 'pollId', 'number', 'signature', 'tag'];

export const fieldsOf = (ballot) =>
  Object.fromEntries(ballot.split(':').map((value, at) => [FIELDS[at], value]));

export const altered = (ballot, changes) => Object.values({ ...fieldsOf(ballot), ...changes }).join(':');

export const votesOf = ({ counts }) => counts.map(({ votes }) => votes);

export async function* inPieces(file, size) {
  const bytes = Buffer.from(file);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** Records in a `Map`, by their addresses in hexadecimal. */
export function recordsIn(map = new Map()) {
  const nameOf = ({ space, key }) => `${space}/${Buffer.from(key).toString('hex')}`;
  return {
    async record(entry) {
      const isNew = !map.has(nameOf(entry));
      if (isNew) map.set(nameOf(entry), entry.value.slice());
      return { isNew, value: map.get(nameOf(entry)) };
    },
    lookUp: async (address) => map.get(nameOf(address)),
    forget: async (address) => map.delete(nameOf(address)),
  };
}
