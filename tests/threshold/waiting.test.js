// What a party does when its store, its link or another request keeps it waiting.

import { getEventListeners } from 'node:events';
import { localLinks, Party } from 'pqveil/threshold';
import { expect, test } from 'vitest';

const never = () => new Promise(() => {});
const silent = { send() {}, receive: never };
const [SETUP, REFRESH] = [{ operation: 'setup' }, { operation: 'refresh' }];
const PUBLIC_KEY = { operation: 'public-key', users: ['alice'] };

function store({ copies }) {
  return {
    given: [],
    async load() {
      if (this.share) this.given.push(copies ? this.share.slice() : this.share);
      return this.given.at(-1);
    },
    async save(share) {
      this.share = share.slice();
    },
  };
}

async function trio(options = { copies: true }) {
  const stores = [0, 1, 2].map(() => store(options));
  const parties = await Promise.all(stores.map((store, index) => Party.open({ index, store })));
  const run = (request, links = localLinks(3)) =>
    Promise.all(parties.map((party, index) => party.run({ request, link: links[index] })));
  await run(SETUP);
  return { stores, parties, run };
}

test('copies that a store gave out are wiped', async () => {
  const { stores, run } = await trio();
  await run(REFRESH);
  expect(stores[0].given.length).toBeGreaterThan(0);
  expect(stores[0].given.some((bytes) => bytes.some(Boolean))).toBe(false);
});

test('a store that gives out its only copy keeps it', async () => {
  const { run } = await trio({ copies: false });
  const [before] = await run(PUBLIC_KEY);
  await run(REFRESH);
  expect((await run(PUBLIC_KEY))[0]).toEqual(before);
});

test('a request that changes nothing loads its store once', async () => {
  const { stores, run } = await trio();
  await run(SETUP);
  const before = stores[0].given.length;
  await run(SETUP);
  expect(stores[0].given).toHaveLength(before + 1);
});

test('a store that lends its copy only once it has saved keeps it', async () => {
  const { stores, run } = await trio();
  const [before] = await run(SETUP);
  stores[0].save = async function (share) {
    this.share = share.slice();
    this.load = async () => this.share;
  };
  await run(REFRESH);
  await run(SETUP);
  expect((await run(SETUP))[0]).toEqual({ ...before, epoch: 2 });
});

test('a timeout that no timer can hold is refused', async () => {
  const [party] = (await trio()).parties;
  const run = party.run({ request: REFRESH, link: silent, timeoutMs: 2 ** 31 });
  await expect(run).rejects.toMatchObject({ code: 'too-large' });
});

test('a stuck refresh turns other requests away in their own time', async () => {
  const [party] = (await trio()).parties;
  const controller = new AbortController();
  const stuck = party.run({ request: REFRESH, link: silent, signal: controller.signal });
  for (const request of [REFRESH, PUBLIC_KEY])
    await expect(party.run({ request, link: silent, timeoutMs: 10 })).rejects.toMatchObject({ code: 'busy' });
  controller.abort();
  await expect(stuck).rejects.toMatchObject({ code: 'aborted' });
});

test('a store that hangs is a typed error', async () => {
  const { stores, parties } = await trio();
  stores[0].load = never;
  const run = parties[0].run({ request: REFRESH, link: silent, timeoutMs: 10 });
  await expect(run).rejects.toMatchObject({ code: 'storage-failed' });
});

test('a save that outlasts its request still stores the whole share', async () => {
  const { stores, parties, run } = await trio();
  const [before] = await run(PUBLIC_KEY);
  const { save } = stores[0];
  let release;
  stores[0].save = async (share) => {
    await new Promise((resolve) => (release = resolve));
    stores[0].save = save;
    await stores[0].save(share);
  };
  const links = localLinks(3);
  const [first] = await Promise.allSettled(
    parties.map((party, index) => party.run({ request: REFRESH, link: links[index], timeoutMs: 50 })),
  );
  expect(first.reason.code).toBe('storage-failed');
  release();
  expect((await run(PUBLIC_KEY))[0]).toEqual(before);
});

test('a request that races a refresh is busy, and blames no store', async () => {
  const { parties, run } = await trio();
  const links = localLinks(3);
  const start = (index) => parties[index].run({ request: PUBLIC_KEY, link: links[index] });
  const early = [start(1), start(2)];
  await new Promise(setImmediate);
  const refreshed = run(REFRESH);
  const outcomes = await Promise.allSettled([start(0), ...early]);
  await refreshed;
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(['busy', 'busy', 'busy']);
});

test('a peer is not blamed for the time in which this thread computed', async () => {
  const { parties, run } = await trio();
  const links = localLinks(3);
  // As from a socket, the greetings are read only after the timers that fell due have run.
  let deliver;
  const arrived = new Promise((resolve) => (deliver = resolve));
  const receive = (peer) => arrived.then(() => links[0].receive(peer));
  const waiting = Promise.all([
    parties[0].run({ request: PUBLIC_KEY, link: { ...links[0], receive }, timeoutMs: 100 }),
    ...[1, 2].map((index) =>
      parties[index].run({ request: PUBLIC_KEY, link: links[index], timeoutMs: 300_000 }),
    ),
  ]);
  await new Promise(setImmediate);
  setTimeout(() => setImmediate(deliver), 100);
  await run({ ...PUBLIC_KEY, users: Array(64).fill('bob') });
  expect(await waiting).toHaveLength(3);
});

test('a timeout leaves no listener on the signal', async () => {
  const [party] = (await trio()).parties;
  const { signal } = new AbortController();
  const run = party.run({ request: PUBLIC_KEY, link: silent, timeoutMs: 5, signal });
  await expect(run).rejects.toMatchObject({ code: 'peer-unavailable' });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('a link that fails to close does not hide the result', async () => {
  const close = () => {
    throw new Error('already closed');
  };
  const links = localLinks(3).map((link) => ({ ...link, close }));
  expect((await (await trio()).run(REFRESH, links))[0].epoch).toBe(2);
});
