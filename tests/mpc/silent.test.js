// Sessions that switch to silent transfers.

import { expect, test } from 'vitest';
import {
  errorsOf,
  evaluate,
  evaluating,
  inputsOf,
  keysOf,
  network,
  opening,
  prfOf,
  share,
} from './support/parties.js';

const [HEAD, SETUP_BYTES] = [19, 636_914];

/** Sessions that have had `count` inputs in one call. Their `alter` may be set later. */
async function after(protocol, count) {
  const prf = await prfOf(protocol);
  const pair = { prf, keys: await keysOf(prf), alter: (message) => message };
  Object.assign(
    pair,
    network((...sent) => pair.alter(...sent)),
  );
  pair.sessions = await Promise.all(opening(pair));
  await lengthsOfCall(pair, count);
  return pair;
}

/** Checks a call's outputs, and gives the lengths of each party's bodies. */
async function lengthsOfCall(pair, count) {
  const inputs = inputsOf(pair.prf, count);
  pair.takeSent();
  const outputs = Buffer.concat(await evaluate(pair, inputs));
  expect(outputs.equals(Buffer.concat(pair.prf.evaluate({ keys: pair.keys, inputs })))).toBe(true);
  return pair.sent.map((messages) => messages.map(({ length }) => length - HEAD));
}

async function expectRefusal(pair, party, alter, code) {
  pair.takeSent();
  pair.alter = (message, from, index) => (from === party && index === 0 ? alter(message) : message);
  const errors = await errorsOf(evaluating(pair, share(pair.prf, inputsOf(pair.prf, 1))));
  expect(errors[1 - party]).toMatchObject({ code, peer: party });
  await expect(evaluate(pair, inputsOf(pair.prf, 1))).rejects.toMatchObject({ code: 'session-ended' });
}

const flipped = (message) => message.with(HEAD, message[HEAD] ^ 1);

test('f2f3 switches after 1,024 inputs, stays right, and refuses an altered tree', async () => {
  const pair = await after('f2f3', 1023);
  expect(await lengthsOfCall(pair, 1)).toEqual([
    [1024, 52],
    [1024, 32 * 32 + 626],
  ]);
  expect(await lengthsOfCall(pair, 5)).toEqual([
    [2 * 160 + 32, 1024, 5 * 52],
    [SETUP_BYTES, 1024, 5 * 32],
  ]);
  const seen = [];
  for (const _ of [0, 1]) {
    expect(await lengthsOfCall(pair, 8)).toEqual([
      [2 * 160 + 32, 1024, 8 * 52],
      [1024, 8 * 32],
    ]);
    seen.push(
      ...pair.sent.flat().flatMap((message) => Buffer.from(message).toString('hex', HEAD).match(/.{32}/g)),
    );
  }
  expect(new Set(seen).size).toBe(seen.length);
  await expectRefusal(pair, 0, flipped, 'inconsistent-peer');
}, 60_000);

test('f3f2 switches after 512 inputs, stays right, and refuses short trees', async () => {
  const pair = await after('f3f2', 512);
  expect(await lengthsOfCall(pair, 3)).toEqual([
    [2 * 160 + 32, 3 * 103, 3 * 64],
    [SETUP_BYTES, 3 * 103, 3 * 64],
  ]);
  await lengthsOfCall(pair, 129);
  await expectRefusal(pair, 0, (message) => message.slice(0, -1), 'truncated');
}, 60_000);

test('an altered set-up ends the session', async () => {
  await expectRefusal(await after('f3f2', 512), 1, flipped, 'inconsistent-peer');
}, 60_000);
