// The parties in one thread, without a network or a disk. Times and bytes are one party's, and for one user.

import { localLinks, Party } from 'pqveil/threshold';
import { newMessage } from '../bench/cases.js';

function memoryStore() {
  let stored;
  return {
    load: async () => stored,
    async save(share) {
      stored = share.slice();
    },
  };
}

/** Runs a request at the parties with these indices, and gives the most that one sent. */
async function runAt(all, parties, request) {
  const traffic = all.map(() => ({ bytes: 0, messages: 0 }));
  const links = localLinks(all.length).map((link, index) => ({
    ...link,
    send(peer, message) {
      traffic[index].bytes += message.length;
      traffic[index].messages++;
      link.send(peer, message);
    },
  }));
  await Promise.all(parties.map((index) => all[index].run({ request, parties, link: links[index] })));
  const most = (field) => Math.max(...traffic.map((each) => each[field]));
  return { bytes: most('bytes'), rounds: most('messages') / 2 };
}

function requestOf(operation, count) {
  const list = () => Array.from({ length: count }, newMessage);
  if (operation === 'refresh') return { operation };
  return operation === 'sign' ? { operation, users: list(), digests: list() } : { operation, users: list() };
}

function subject(name, operation, size, targets, { members = [0, 1, 2], serving = members } = {}) {
  async function create({ mostItems = size } = {}) {
    const count = Math.min(size, mostItems);
    const stores = members.map(memoryStore);
    const parties = await Promise.all(stores.map((store, index) => Party.open({ index, store })));
    await runAt(parties, members, { operation: 'setup' });
    const prepare = () => requestOf(operation, count);
    const run = (request) => runAt(parties, serving, request);
    const { bytes, rounds } = await run(prepare());
    return {
      operations: { time: { prepare, run, items: 3 * count, isLong: size > 1 } },
      sizes: { sent: Math.ceil(bytes / count), rounds, store: (await stores[0].load()).length },
    };
  }
  return { name, ours: true, targets, create };
}

const perUser = { time: { time: 5 }, size: { sent: 200_000 } };
const asWithThree = { growth: { from: 'one signature', factor: 1.2 }, size: { sent: 193_500 } };

export const title = 'Threshold keys';
export const subpath = 'pqveil/threshold';
export const summarySizes = ['sent', 'store', 'rounds'];

export const subjects = [
  subject('one public key', 'public-key', 1, perUser),
  subject('100 public keys in a batch', 'public-key', 100, perUser),
  subject('one signature', 'sign', 1),
  subject('one signature, five parties with one down', 'sign', 1, asWithThree, {
    members: [0, 1, 2, 3, 4],
    serving: [0, 2, 3],
  }),
  subject('a refresh', 'refresh', 1),
];
