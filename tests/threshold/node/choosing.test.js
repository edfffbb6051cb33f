// How a caller finds three of five servers, with stand-ins for the network.

import { requestFromServers } from 'pqveil/threshold';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { STATUSES } from '../../../dist/threshold/wire.js';
import { expectFailure, signing } from './support/checks.js';

const SERVER_TIMEOUT_MS = 10_000;
const never = new Promise(() => {});
const signed = (signature = 'AAAA') => ({
  result: { publicKeys: ['AAAA'], signatures: [{ signature, recovery: 0 }] },
});
const failed = (code, peer, left) => ({ error: { code, message: code, peer, left } });
const left = failed('peer-unavailable', 0, true);
let deployments = 0;

/** `behave(index, parties)` gives a server's answer, where `parties` is undefined for a ping. Otherwise all is well. */
function fiveServers(behave) {
  const name = deployments++;
  const servers = [0, 1, 2, 3, 4].map((index) => ({
    url: `https://${name}.invalid/${index}`,
    credential: `for ${index}`,
  }));
  const log = { pings: 0, teams: [] };
  async function fetch(url, { body }) {
    const [index, { parties }] = [Number(url.at(-1)), JSON.parse(body)];
    if (!parties) log.pings++;
    else if (index === parties[0]) log.teams.push(parties.join(''));
    return Response.json((await behave(index, parties)) ?? (parties ? signed() : { result: {} }));
  }
  /** Gives the milliseconds that a signature took. */
  async function sign(options) {
    const start = Date.now();
    const call = requestFromServers({
      servers: structuredClone(servers),
      request: signing,
      fetch,
      ...options,
    }).then(() => Date.now() - start);
    let isOver = false;
    call
      .catch(() => {})
      .then(() => {
        isOver = true;
      });
    while (!isOver) {
      for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
      if (!isOver) await vi.advanceTimersToNextTimerAsync();
    }
    return call;
  }
  return { sign, log };
}

const waitFor = (peer) =>
  new Promise((resolve) => setTimeout(resolve, SERVER_TIMEOUT_MS, failed('peer-unavailable', peer)));

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => vi.useRealTimers());

test('two silent servers cost no wait, and are not asked again', async () => {
  const { sign, log } = fiveServers((index) => (index < 2 ? never : undefined));
  expect([await sign(), await sign()]).toEqual([0, 0]);
  expect(log).toEqual({ pings: 5, teams: ['234', '234'] });
});

test('a server that falls silent costs one timeout, once', async () => {
  let silent;
  const { sign, log } = fiveServers((index, parties) => {
    if (index === silent) return never;
    return parties?.includes(silent) ? waitFor(silent) : undefined;
  });
  await sign();
  silent = 1;
  expect([await sign(), await sign()]).toEqual([SERVER_TIMEOUT_MS, 0]);
  expect(log.teams).toEqual(['012', '012', '034', '034']);
});

test('a server that blames a sound one does not rule it out', async () => {
  // Party 4 is down, so the only three that work include the one that is blamed.
  const { sign, log } = fiveServers((index, parties) => {
    if (index === 4) throw new Error('refused');
    if (!parties?.includes(0)) return undefined;
    return index === 0 ? failed('peer-unavailable', parties[1]) : failed('peer-unavailable', 0, true);
  });
  await sign();
  expect(log.teams.at(-1)).toBe('123');
});

test('a server that only notices a disagreement is not ruled out', async () => {
  const { sign, log } = fiveServers((index, parties) => {
    if (index === 4) throw new Error('refused');
    return parties?.includes(2) ? failed('wrong-membership') : undefined;
  });
  await sign();
  expect(log.teams.at(-1)).toBe('013');
});

test.each([
  ...Object.keys(STATUSES).flatMap((code) => [
    [`reports ${code}`, failed(code), left],
    [`blames another for ${code}`, failed(code, 1), left],
    [`makes the others report ${code}`, failed('peer-unavailable', 1, true), failed(code, 0)],
  ]),
  ['fails a check that names nobody', failed('inconsistent-peer'), failed('inconsistent-peer')],
  ['gives another signature', signed('BBBB'), undefined],
])('one server that %s stops no signature, and is not asked again', async (_, own, others) => {
  const { sign, log } = fiveServers((index, parties) => {
    if (!parties?.includes(0)) return undefined;
    return index === 0 ? own : others;
  });
  await sign();
  await sign();
  expect(log.teams.length).toBeLessThanOrEqual(4);
  expect(log.teams.at(-1)).not.toContain('0');
});

test('a request that two servers refuse is put to no others', async () => {
  const { sign, log } = fiveServers((index, parties) =>
    parties && index < 2 ? failed('forbidden') : undefined,
  );
  await expectFailure(sign(), 'forbidden', 1);
  expect(log.teams).toHaveLength(2);
});

test('a failed check reaches the caller if no other three serve', async () => {
  const { sign } = fiveServers(
    (_, parties) => parties && failed(parties.join('') === '012' ? 'inconsistent-peer' : 'busy'),
  );
  await expectFailure(sign(), 'inconsistent-peer');
});

test('a fault that all share is reported as it is, after a few attempts', async () => {
  const { sign, log } = fiveServers((_, parties) => parties && failed('not-set-up'));
  await expectFailure(sign(), 'not-set-up');
  expect(log.teams.length).toBeLessThanOrEqual(3);
});

test('a signature that two servers give is not made again, and one that they dispute is', async () => {
  let second = signed();
  const { sign, log } = fiveServers((index, parties) => parties && [signed(), second, never][index]);
  await sign();
  expect(log.teams).toEqual(['012']);
  second = signed('BBBB');
  await sign();
  expect(log.teams.at(-1)).not.toMatch(/01/);
});

test('servers that all time out on each other are not tried in every combination', async () => {
  const { sign, log } = fiveServers(
    (index, parties) => parties && waitFor(parties.find((peer) => peer !== index)),
  );
  await expectFailure(sign({ timeoutMs: 15_000 }), 'peer-unavailable');
  expect(log.teams).toHaveLength(5);
});

test('a search ends at its timeout, or at its signal', async () => {
  const { sign } = fiveServers((index) => (index < 3 ? never : undefined));
  await expectFailure(sign({ timeoutMs: 500 }), 'peer-unavailable', 0, /Fewer than 3.*within 500 ms/);
  const leaving = new AbortController();
  setTimeout(() => leaving.abort(), 5);
  await expectFailure(sign({ signal: leaving.signal }), 'aborted');
});
