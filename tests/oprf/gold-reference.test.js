// The shipped `gold` mode against the plain reference. Right outputs show little: they stay right without a mask.
import { OprfKey } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { encodePublicKey } from './reference/prf.js';
import { connectedGold, goldBatch } from './support/gold.js';
import { COINS, CONTEXT, KEY, play, record, shippedClient, shippedServer } from './support/gold-runs.js';
import { numbered } from './support/oprf.js';

test("keys, derived keys and the holder's outputs are the reference's", async () => {
  const key = await OprfKey.fromBytes(KEY.bytes);
  for (const [shipped, plain] of [
    [key, KEY],
    [key.derive('an account'), KEY.derive('an account')],
  ]) {
    expect(hex(shipped.toBytes())).toBe(hex(plain.bytes));
    expect(hex(shipped.publicKey.toBytes())).toBe(hex(encodePublicKey(plain.pk)));
    for (const input of ['', 'an input']) {
      expect(hex(shipped.evaluate(input, { context: CONTEXT }))).toBe(hex(plain.evaluate(CONTEXT, input)));
    }
  }
});

test("a full batch's outputs are the reference's", async () => {
  const key = await OprfKey.fromBytes(KEY.bytes);
  const inputs = numbered(256);
  const { outputs } = goldBatch(await connectedGold(key), inputs, CONTEXT);
  expect(outputs.map(hex)).toEqual(inputs.map((input) => hex(KEY.evaluate(CONTEXT, input))));
});

const session = record([['one', ''], [], ['one']]);
/** The same opening, sent to a server whose randomness differs for the acceptance alone. */
const replay = record([['one', '']], { coins: { ...COINS, accept: 99 } });

describe.each([
  ['three batches', session],
  ['a replayed opening', replay],
])('in %s', (_, run) => {
  test('the plain parties pass every check, and get the outputs of the PRF', () => {
    expect([run.client.failed, run.server.failed]).toEqual([[], []]);
    for (const { inputs, outputs } of run.batches) {
      expect(outputs).toEqual(inputs.map((input) => KEY.evaluate(CONTEXT, input)));
    }
  });

  test("the shipped client's messages and outputs are the reference's", async () => {
    await play(await shippedClient(run));
  });

  test("the shipped server's messages are the reference's", async () => {
    await play(await shippedServer(run));
  });
});

// The shipped parties sent the same bytes, so they drew the same values. Every batch had the same randomness.
describe('no two batches, of one session or of a replay, share', () => {
  const [clients, servers] = ['client', 'server'].map((side) => [
    ...session[side].batches,
    ...replay[side].batches,
  ]);

  test.each([
    ["A's digits", servers.map(({ digits }) => digits.join())],
    ['a Δ', clients.map(({ delta }) => delta)],
    ['a λ', servers.flatMap(({ lambda }) => lambda)],
    ['an a', clients.flatMap(({ a }) => a)],
    ['an α', servers.flatMap(({ alpha }) => alpha)],
    ['a mask', [...clients.map(({ mask }) => mask), ...servers.flatMap(({ masks }) => masks)]],
    ["a tree's root", [...clients, ...servers].flatMap(({ roots }) => hex(roots).match(/.{32}/g))],
  ])('%s', (_, values) => {
    expect(replay.opening.equals(session.opening)).toBe(true);
    expect(values.length).toBeGreaterThanOrEqual(4);
    expect(new Set(values).size).toBe(values.length);
  });
});
