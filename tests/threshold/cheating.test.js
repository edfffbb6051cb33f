// Each cheater keeps to its story in later rounds, so that only the check named here stands in its way.
import { describe, expect, test } from 'vitest';
import { flipped } from '../support/checks.js';
import {
  challenges,
  firstAfterProducts,
  freshOf,
  join,
  mod,
  N,
  Point,
  readShare,
  sample,
  toNumber,
  toScalars,
} from './support/formats.js';
import { masterKey, userKey } from './support/lakey.js';
import { plainParty } from './support/plain-party.js';
import { EXPORT, expectFailure, PUBLIC_KEY, quiet, REFRESH, SETUP, SIGN, Trio } from './support/trio.js';

/** Rounds of a public key or an export. In a signature, those from the barrier on come one later. */
const [LAST_PRODUCT, BARRIER, VERDICT, POINTS] = [15, 16, 19, 20];

const { shares } = await Trio.setUp();
const { publicKey, secretKey } = userKey(masterKey(shares), 'alice');

/** Party 2 cheats, and party 1 too if there is a second cheat. */
async function withCheats(cheats, stored = shares) {
  const trio = await Trio.open(stored);
  for (const [i, cheat] of cheats.entries())
    trio.parties[2 - i] = plainParty(2 - i, trio.stores[2 - i], cheat);
  return trio;
}

const lastRound = (trio, party) => trio.sent.findLast(({ from }) => from === party).round;

function expectCaught(outcomes, message) {
  for (const outcome of outcomes) expectFailure(outcome, 'inconsistent-peer', { message });
}

/** `errors(id)` lists what is added to the z and the c of the round's first products. */
const wrongProducts = (at, errors) => ({
  products(round, records, id) {
    if (round !== at) return;
    for (const [i, [z, c]] of errors(id).entries()) {
      records[i].z[0] = mod(records[i].z[0] + z);
      records[i].c[0] = mod(records[i].c[0] + c);
    }
  },
});

test('two nonces for one request are caught before a secret is used', async () => {
  const trio = await withCheats([{ greeting: (peer, bytes) => flipped(new Uint8Array(bytes), peer) }]);
  expectCaught((await trio.attempt(SIGN)).slice(0, 2), /ids for the request differ/);
  expect([0, 1].map((party) => lastRound(trio, party))).toEqual([2, 2]);
});

test.each([SETUP, REFRESH])(
  'two contributions to a $operation are caught before anything is stored',
  async (request) => {
    const before = request === SETUP ? [undefined, undefined] : shares;
    const trio = await withCheats(
      [{ contribution: (peer, bytes) => flipped(new Uint8Array(bytes), peer) }],
      before,
    );
    expectCaught((await trio.attempt(request)).slice(0, 2), /new seeds differ/);
    expect(trio.shares.slice(0, 2)).toEqual(before.slice(0, 2));
  },
);

test.each([
  ['a wrong z', EXPORT, 3, [[1n, 0n]]],
  ['a wrong c', PUBLIC_KEY, 9, [[0n, 1n]]],
  [
    'errors in two products that cancel',
    PUBLIC_KEY,
    LAST_PRODUCT,
    [
      [1n, 0n],
      [-1n, 0n],
    ],
  ],
  ['a wrong product of the nonce', SIGN, LAST_PRODUCT + 1, [[1n, 0n]]],
  [
    'a wrong product of the key',
    SIGN,
    LAST_PRODUCT + 1,
    [
      [0n, 0n],
      [1n, 0n],
    ],
  ],
])('%s: caught before a point is sent', async (_, request, round, errors) => {
  const trio = await withCheats([wrongProducts(round, () => errors)]);
  expectCaught((await trio.attempt(request)).slice(0, 2), /a product is wrong/);
  for (const party of [0, 1]) expect(lastRound(trio, party)).toBe(VERDICT + Number(request === SIGN));
});

test('a product that is not below the order is caught at once', async () => {
  const trio = await withCheats([{ products: (_, records) => records[0].z.fill(N) }]);
  expectCaught([(await trio.attempt(PUBLIC_KEY))[1]], /a number is out of range/);
  expect(lastRound(trio, 1)).toBe(3);
});

/** What no one party knows: a check's coin, or a signature's nonce. */
function foresee({ sent }, id) {
  const pairs = [
    [0, 1],
    [0, 2],
    [1, 2],
  ];
  const seeds = pairs.map(([a, b]) => readShare(shares[a]).current.seeds[b]);
  return firstAfterProducts(
    id,
    seeds,
    pairs.map((pair) => freshOf(sent, pair)),
  );
}

describe('a party that wants the challenge before its last product', () => {
  const cancelling = (r) => [[1n, -r]];

  test('would pass with a wrong key if it had it', async () => {
    const foreseen = (id) => sample(challenges(id, foresee(trio, id)));
    const trio = await withCheats([wrongProducts(LAST_PRODUCT, (id) => cancelling(foreseen(id)))]);
    const [{ publicKeys }] = await trio.run(PUBLIC_KEY);
    expect(publicKeys).not.toEqual([publicKey]);
  });

  test('gets no share of the coin while it holds that product back, and is caught', async () => {
    const trio = await withCheats([wrongProducts(LAST_PRODUCT, () => cancelling(1n))]);
    const held = [];
    let isHolding = true;
    // Party 1 is owed the product. Party 0 is told that the cheater has passed the barrier.
    const holdBack = (link) => ({
      ...link,
      send(peer, message) {
        if (isHolding && peer === 1 && message[3] >= LAST_PRODUCT) held.push(() => link.send(peer, message));
        else link.send(peer, message);
      },
    });
    const outcomes = trio.attempt(PUBLIC_KEY, {
      wrap: (link, party) => (party === 2 ? holdBack(link) : link),
    });
    await quiet();
    expect([0, 1, 2].map((party) => lastRound(trio, party))).toEqual([BARRIER, LAST_PRODUCT, BARRIER]);
    expect(trio.sent.filter(({ round }) => round === BARRIER).map(({ message }) => message.length)).toEqual([
      4, 4, 4,
    ]);
    isHolding = false;
    for (const send of held) send();
    expectCaught((await outcomes).slice(0, 2), /a product is wrong/);
  });
});

const minus = (point) => (bytes) => Point.fromBytes(bytes).subtract(point).toBytes();
/** Changes the component that party 0 lacks, which is party 2's first and party 1's second. */
const vouchingFor = (at, change) =>
  [0, 1].map((held) => ({
    opening: (round, bytes, pair) => (round === at && pair === held ? change(bytes) : bytes),
  }));

test('another point for the public key is caught by its second holder', async () => {
  const trio = await withCheats(vouchingFor(POINTS, minus(Point.BASE)).slice(0, 1));
  const [deceived, other] = await trio.attempt(PUBLIC_KEY);
  expectCaught([deceived], /two copies/);
  expect(other.value).toEqual({ publicKeys: [publicKey] });
});

// One cheater cannot reach these checks.
test.each([
  ['a number out of range', PUBLIC_KEY, BARRIER + 1, () => toScalars([N]), /opened value is out of range/],
  ['no point', PUBLIC_KEY, POINTS, () => join([2], toScalars([5n])), /opened value is out of range/],
  ['the identity as a key', PUBLIC_KEY, POINTS, minus(Point.fromBytes(publicKey)), /is the identity/],
  ['a wrong s', SIGN, 22, (bytes) => toScalars([mod(toNumber(bytes) + 1n)]), /does not verify/],
])('%s is refused even if both holders vouch for it', async (_, request, round, change, message) => {
  const trio = await withCheats(vouchingFor(round, change));
  expectCaught([(await trio.attempt(request))[0]], message);
});

describe('two holders that know the nonce', () => {
  const [NONCE_ROUND, S_ROUND] = [POINTS + 1, POINTS + 2];

  /** `changes(nonce)` gives, by round, what both do to the component that party 0 lacks. */
  async function expectNoSignature(changes, endsAt) {
    let byRound = {};
    const cheats = [0, 1].map((held) => ({
      products(round, _, id) {
        if (round === LAST_PRODUCT) byRound = changes(foresee(trio, id));
      },
      opening: (round, bytes, pair) => (pair === held ? byRound[round]?.(bytes) : bytes),
    }));
    const trio = await withCheats(cheats);
    expectCaught([(await trio.attempt(SIGN))[0]], /does not verify/);
    expect(lastRound(trio, 0)).toBe(endsAt);
  }

  /** The nonce's round has a scalar, the public key's point and the nonce's. */
  const movingPoint = (index, by) => (bytes) => {
    const [start, end] = [32 + 33 * index, 65 + 33 * index];
    const moved = minus(Point.BASE.multiply(mod(-by)))(bytes.subarray(start, end));
    return join(bytes.subarray(0, start), moved, bytes.subarray(end));
  };

  // With r = 0, s would be the digest over the nonce.
  test('get no share of s for an r of zero', () =>
    expectNoSignature((nonce) => ({ [NONCE_ROUND]: movingPoint(1, -nonce) }), NONCE_ROUND));

  test('cannot pass an s of zero, even under a public key that fits it', () =>
    expectNoSignature((nonce) => {
      const r = mod(Point.BASE.multiply(nonce).x);
      const sum = mod(toNumber(SIGN.digests[0]) + r * toNumber(secretKey));
      return {
        [NONCE_ROUND]: movingPoint(0, -sum * Point.Fn.inv(r)),
        [S_ROUND]: (bytes) => toScalars([mod(toNumber(bytes) - sum * Point.Fn.inv(nonce))]),
      };
    }, S_ROUND));
});
