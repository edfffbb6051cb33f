// One message is altered on its way. Its sender counts as the cheater, and changes from case to case.
import { PqveilError } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { flipped } from '../support/checks.js';
import { join, N, Point, times, toScalars } from './support/formats.js';
import { masterKey, userKey } from './support/lakey.js';
import { EXPORT, expectFailure, PUBLIC_KEY, REFRESH, SETUP, SIGN, Trio } from './support/trio.js';

const [PREVIOUS, NEXT] = [2, 1];
/** Of a signature. Its messages have no body. */
const BARRIER = 17;
const { shares } = await Trio.setUp();
const master = masterKey(shares);
const { publicKey } = userKey(master, 'alice');

const flip = (offset) => (message) =>
  flipped(message, 8 * (offset < 0 ? message.length + offset : 4 + offset));
const put = (offset, bytes) => (message) =>
  join(message.subarray(0, 4 + offset), bytes, message.subarray(4 + offset + bytes.length));

const FRAMING = [
  ['truncated', (message) => message.subarray(0, message.length > 4 ? -1 : 2)],
  ['malformed', (message) => join(message, [0])],
  ['out-of-order', (message) => flipped(message, 24)],
  ['unsupported-version', (message) => message.with(0, 3)],
  ['unsupported-version', (message) => message.with(0, 1)],
  ['wrong-kind', (message) => message.with(1, 22)],
  ['unknown-scheme', (message) => message.with(2, 255)],
];

let cases = 0;

/** Expects an honest party to abort, and none to give a wrong result. Returns the receiver's outcome. */
async function tamper(request, round, side, change, from = cases++ % 3) {
  const to = (from + side) % 3;
  const trio = await Trio.open(request === SETUP ? [] : shares);
  const alter = (sent) =>
    sent.from === from && sent.to === to && sent.round === round ? change(sent.message) : undefined;
  const outcomes = await trio.attempt(request, { alter });
  const honest = outcomes.toSpliced(from, 1);
  expect(honest.some(({ error }) => error)).toBe(true);
  for (const { value, error } of honest) {
    if (error) expect(error).toBeInstanceOf(PqveilError);
    // Only the last round can leave a party with a result, and then it is the untouched sender's too.
    else expect(value.signatures ?? value.publicKeys ?? value).toEqual(rightResult(outcomes[from].value));
  }
  if (request.users) expect(trio.shares).toEqual(shares);
  else {
    const results = await trio.run(SETUP);
    expect(results).toEqual(Array(3).fill(results[0]));
    if (request === REFRESH) expect(masterKey(trio.shares)).toEqual(master);
  }
  return { ...outcomes[to], from };
}

const rightResult = (value) => value.signatures ?? (value.publicKeys ? [publicKey] : value);

async function expectFraming(request, round, side, [code, change]) {
  const outcome = await tamper(request, round, side, change);
  expectFailure(outcome, code, { peer: outcome.from });
}

describe.each([SETUP, REFRESH])('in a $operation', (request) => {
  /** Where each field begins. A greeting has a nonce, a digest, two names, a digest, two bytes and the pair's. */
  const FIELDS = [
    [0, 32, 64, 96, 100, 132, 164, 168, 200, 232, 233, 234],
    [0, 63],
    request === SETUP ? [0, 32] : [0],
    [0, 32],
    [0, 32, 36],
  ];

  test.each(times(5, (i) => i + 1))('round %i cannot be altered', async (round) => {
    for (const side of [PREVIOUS, NEXT]) {
      for (const offset of FIELDS[round - 1]) await tamper(request, round, side, flip(offset));
      for (const fault of FRAMING) await expectFraming(request, round, side, fault);
    }
  });

  test('no message of another run is taken', async () => {
    const other = await Trio.open(request === SETUP ? [] : shares);
    await other.run(request);
    for (const { from, to, round, message } of other.sent.filter(({ from }) => from === 1)) {
      await tamper(request, round, (to + 3 - from) % 3, () => message, from);
    }
  });
});

const earlier = await Trio.open(shares);
await earlier.run(SIGN);

describe('in a signature', () => {
  const old = (round, side) =>
    earlier.sent.find((sent) => sent.from === 0 && sent.to === side && sent.round === round).message;

  test.each(times(22, (i) => i + 1))('round %i cannot be altered', async (round) => {
    // Odd rounds change a product's z, and even ones its c.
    for (const side of [PREVIOUS, NEXT]) {
      if (old(round, side).length > 4) await tamper(SIGN, round, side, flip(round % 2 ? 31 : -1));
    }
    if (round === BARRIER) await expectFraming(SIGN, round, NEXT, FRAMING[1]);
  });

  test('a round of products cannot be framed wrongly, with a body or without', async () => {
    for (const fault of FRAMING.slice(0, 3)) {
      for (const side of [PREVIOUS, NEXT]) await expectFraming(SIGN, 3, side, fault);
    }
  });

  test.each([
    [3, PREVIOUS],
    [22, NEXT],
  ])('round %i cannot be replayed or out of range', async (round, side) => {
    await tamper(SIGN, round, side, () => old(round, side), 0);
    expectFailure(await tamper(SIGN, round, side, put(0, toScalars([N]))), 'inconsistent-peer');
  });

  test.each([
    ['the public key', 32],
    ['the nonce', 65],
  ])('the point of %s cannot be replaced', async (_, offset) => {
    expectFailure(await tamper(SIGN, 21, NEXT, put(offset, Point.BASE.toBytes())), 'inconsistent-peer');
  });
});

// Up to round 15 these run as a signature does, and an export's messages are those of a public key.
describe('after the derivation of a public key', () => {
  test.each([
    [16, NEXT, (message) => join(message, [0])],
    [17, NEXT, flip(0)],
    [18, NEXT, flip(-1)],
    [19, NEXT, flip(0)],
    [20, PREVIOUS, flip(0)],
  ])('round %i cannot be altered', async (round, side, change) => {
    await tamper(round % 2 ? EXPORT : PUBLIC_KEY, round, side, change);
  });

  test.each([
    ['its negative', flip(0)],
    ['the identity', put(0, new Uint8Array(33))],
    ['no point', put(0, join([2], toScalars([5n])))],
  ])('a point cannot become %s', async (_, change) => {
    expectFailure(await tamper(EXPORT, 20, NEXT, change), 'inconsistent-peer');
  });
});
