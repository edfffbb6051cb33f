import { checkRequest, localLinks, MAX_MESSAGE_BYTES, Party, PqveilError } from 'pqveil/threshold';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { isInMemory } from '../support/memory.js';
import { join, readShare, seal, times, writeShare } from './support/formats.js';
import {
  EXPORT,
  expectFailure,
  MemoryStore,
  PUBLIC_KEY,
  quiet,
  REFRESH,
  SETUP,
  SIGN,
  Trio,
} from './support/trio.js';

const trio = await Trio.setUp();
const { shares } = trio;
const [party] = trio.parties;
const outcomeOf = (options) =>
  party.run({ request: SIGN, ...options }).then(
    (value) => ({ value }),
    (error) => ({ error }),
  );

describe('a request', () => {
  test.each([
    ['nothing', undefined, 'invalid-argument'],
    ['an unknown operation', { operation: 'derive' }, 'invalid-argument'],
    ['an unknown name', { ...PUBLIC_KEY, user: 'alice' }, 'unknown-option'],
    ['users in a refresh', { ...REFRESH, users: ['alice'] }, 'unknown-option'],
    ['digests in an export', { ...SIGN, operation: 'export' }, 'unknown-option'],
    ['no users', { ...PUBLIC_KEY, users: [] }, 'invalid-argument'],
    ['a string for a list', { ...PUBLIC_KEY, users: 'alice' }, 'invalid-argument'],
    ['a number for a user', { ...PUBLIC_KEY, users: [7] }, 'invalid-argument'],
    ['a hole', { ...PUBLIC_KEY, users: Array(1) }, 'invalid-argument'],
    ['a lone surrogate', { ...PUBLIC_KEY, users: ['\ud800'] }, 'invalid-argument'],
    ['257 users', { ...PUBLIC_KEY, users: times(257, String) }, 'too-large'],
    ['a user of 1,025 bytes', { ...PUBLIC_KEY, users: [`${'é'.repeat(512)}a`] }, 'too-large'],
    ['a digest of 31 bytes', { ...SIGN, digests: [new Uint8Array(31)] }, 'invalid-argument'],
    ['a digest as text', { ...SIGN, digests: ['a'.repeat(32)] }, 'invalid-argument'],
    ['too few digests', { ...SIGN, users: ['a', 'b'] }, 'invalid-argument'],
  ])('with %s is refused, and its link is closed unused', async (_, request, code) => {
    await refusal(() => checkRequest(request), code);
    const link = { send: vi.fn(), receive: vi.fn(), close: vi.fn() };
    const outcome = await outcomeOf({ request, link });
    expectFailure(outcome, code);
    expect([link.send.mock.calls, link.close.mock.calls]).toEqual([[], [[outcome.error]]]);
  });

  test('is copied', () => {
    const [user, digest] = [Buffer.of(1), Buffer.alloc(32)];
    const checked = checkRequest({ operation: 'sign', users: [user, 'é'], digests: [digest, digest] });
    for (const bytes of [user, digest]) bytes.fill(9);
    expect(checked.users).toEqual([Uint8Array.of(1), Uint8Array.of(0xc3, 0xa9)]);
    expect(checked.digests[0]).toEqual(new Uint8Array(32));
  });

  test('at the limits is taken, and needs a set-up', async () => {
    const largest = { ...PUBLIC_KEY, users: times(256, () => new Uint8Array(1024)) };
    for (const request of [largest, SIGN, REFRESH]) {
      for (const outcome of await (await Trio.open()).attempt(request)) expectFailure(outcome, 'not-set-up');
    }
  });

  test.each([
    ['operation', PUBLIC_KEY, EXPORT],
    ['user', PUBLIC_KEY, { ...PUBLIC_KEY, users: ['bob'] }],
    ['split into users', { ...EXPORT, users: ['ab', 'c'] }, { ...EXPORT, users: ['a', 'bc'] }],
    ['digest', SIGN, { ...SIGN, digests: [new Uint8Array(32)] }],
  ])('with another %s at one party names it', async (_, request, other) => {
    const outcomes = await trio.attempt([request, other, request]);
    for (const index of [0, 2]) expectFailure(outcomes[index], 'request-mismatch', { peer: 1 });
  });
});

test('bad options are refused', async () => {
  const store = new MemoryStore();
  for (const options of [undefined, { index: 7, store }, { index: '0', store }, { index: 0, store: {} }]) {
    await refusal(() => Party.open(options), 'invalid-argument');
  }
  await refusal(() => new Party(), 'invalid-argument');
  for (const parties of [1, 8, '3']) await refusal(() => localLinks(parties), 'invalid-argument');
  for (const options of [
    { link: {} },
    { timeoutMs: 0 },
    { timeoutMs: '5' },
    { signal: new AbortController() },
  ]) {
    expectFailure(await outcomeOf({ link: localLinks(3)[0], ...options }), 'invalid-argument');
  }
  expectFailure(await outcomeOf({ link: localLinks(3)[0], timeOut: 5 }), 'unknown-option');
});

describe('a stored share', () => {
  const [share] = shares;

  test.each([
    ['empty', new Uint8Array(), 'truncated'],
    ['cut short', share.subarray(0, -1), 'truncated'],
    ['followed by a newline', join(share, '\n'), 'malformed'],
    ['in base64', Buffer.from(Buffer.from(share).toString('base64')), 'malformed'],
    ['a string', 'share', 'invalid-argument'],
    ["another party's", shares[1], 'wrong-key'],
    ['of a newer version', share.with(0, 3), 'unsupported-version'],
    ...[3, 5, 37, 41, 74, 75, 174, 206, 238, 1774, 3000, share.length - 1].map((byte) => [
      `damaged at byte ${byte}`,
      flipped(share, 8 * byte),
      'malformed',
    ]),
    ['of an unknown mark for its digest', share.with(173, 2), 'malformed'],
    ['of a list that lacks its owner, sealed', seal(share.with(3, 5).subarray(0, -8)), 'malformed'],
    ['of a list out of order, sealed', seal(share.with(107, 3).subarray(0, -8)), 'malformed'],
    ['of unknown flags', share.with(4, 4), 'malformed'],
    // It has neither known flag, so it must not pass for an empty store.
    ['of unknown flags, sealed', seal(share.with(4, 4).subarray(0, -8)), 'malformed'],
  ])('that is %s is refused', async (_, bytes, code) => {
    await refusal(() => Party.open({ index: 0, store: new MemoryStore(bytes) }), code);
  });

  test('that cannot be read is not taken for a missing one', async () => {
    const broken = await Trio.open(shares);
    broken.stores[0].load = () => Promise.reject(new Error('no disk'));
    await refusal(() => Party.open({ index: 0, store: broken.stores[0] }), 'storage-failed');
    expectFailure((await broken.attempt(SETUP))[0], 'storage-failed');
    expect(broken.shares).toEqual(shares);
  });

  test('is wiped after use if the store gives copies', async () => {
    const copies = [];
    const load = async () => copies[copies.push(share.slice()) - 1];
    expect((await Party.open({ index: 0, store: { load, save() {} } })).epoch).toBe(1);
    expect(new Set(join(...copies))).toEqual(new Set([0]));
  });

  test('in the last epoch is not refreshed', async () => {
    const last = shares.map((bytes, index) => {
      const { current } = readShare(bytes);
      current.name.fill(255, 32, 36);
      return writeShare(index, current);
    });
    for (const outcome of await (await Trio.open(last)).attempt(REFRESH)) expectFailure(outcome, 'too-large');
  });

  test('leaves no seed or component in the module after a request, finished or not', async () => {
    const other = await Trio.setUp();
    const before = other.shares;
    await other.run(REFRESH);
    await other.run(SIGN);
    await other.attempt(SIGN, { alter: ({ round }) => (round === 4 ? new Uint8Array() : undefined) });
    const secrets = [...before, ...other.shares].flatMap((bytes) =>
      [174, 206, 238].map((at) => bytes.subarray(at, at + 32)),
    );
    expect(isInMemory(Buffer.from('pqveil/1/threshold/matrix'))).toBe(true);
    expect(secrets.filter(isInMemory)).toEqual([]);
  });
});

describe('a peer', () => {
  afterEach(() => vi.useRealTimers());
  const never = () => new Promise(() => {});

  test.each([
    [undefined, 10_000],
    [250, 250],
  ])('that is silent is named after the timeout %s', async (timeoutMs, milliseconds) => {
    // With a real clock, the time that the other party computes would be added to the wait.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    const links = localLinks(3);
    const errors = [];
    for (const index of [0, 1]) {
      const link = { ...links[index], close() {} };
      trio.parties[index].run({ request: REFRESH, link, timeoutMs }).catch((error) => errors.push(error));
    }
    await vi.advanceTimersByTimeAsync(milliseconds - 1);
    expect(errors).toEqual([]);
    await vi.advanceTimersByTimeAsync(1);
    for (const index of [0, 1])
      expectFailure({ error: errors[index] }, 'peer-unavailable', { peer: 2, message: /did not answer/ });
    expect(vi.getTimerCount()).toBe(0);
  });

  test('that is slow, but within the timeout each time, is waited for', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const slow = (link) => ({
      receive: link.receive,
      send: (...args) => void setTimeout(link.send, 90, ...args),
    });
    const results = (await Trio.open()).run(SETUP, { timeoutMs: 100, wrap: slow });
    await vi.advanceTimersByTimeAsync(5 * 90);
    expect((await results)[0].epoch).toBe(1);
  });

  test('that is down, takes nothing or sends too much gives a typed error', async () => {
    const cause = new Error('refused');
    const down = await outcomeOf({ link: { send() {}, receive: () => Promise.reject(cause) } });
    expectFailure(down, 'peer-unavailable', { peer: 2 });
    expect(down.error.cause).toBe(cause);
    expectFailure(
      await outcomeOf({ link: { send: never, receive: never }, timeoutMs: 1 }),
      'peer-unavailable',
      { peer: 2 },
    );
    const forbidden = new PqveilError('forbidden', 'No.');
    expect(await outcomeOf({ link: { send() {}, receive: () => Promise.reject(forbidden) } })).toEqual({
      error: forbidden,
    });
    const receive = async () => new Uint8Array(MAX_MESSAGE_BYTES + 1);
    expectFailure(await outcomeOf({ link: { send() {}, receive } }), 'too-large', { message: /Party 2/ });
  });

  test('is released when a request is aborted, as one that waits for a refresh can be too', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const links = localLinks(3);
    const runs = [
      outcomeOf({ request: REFRESH, link: links[0], signal }),
      outcomeOf({ link: localLinks(3)[0], signal }),
      trio.parties[1].run({ request: REFRESH, link: links[1] }).catch((error) => ({ error })),
    ];
    await quiet();
    controller.abort();
    links[2].close();
    const [running, waiting, peer] = await Promise.all(runs);
    for (const outcome of [running, waiting]) expectFailure(outcome, 'aborted');
    expectFailure(peer, 'peer-unavailable');
    expectFailure(await outcomeOf({ link: localLinks(3)[0], signal }), 'aborted');
    expect((await trio.run(SETUP))[0].epoch).toBe(1);
  });
});
