// Parties of the `gold` mode that deviate, and recompute all that follows.
//
// Each first meets a plain peer, which lists every check that it fails. So only that check can stop it at the shipped peer.
import { describe, expect, test } from 'vitest';
import { flipped } from '../support/checks.js';
import { mod, power } from './reference/field.js';
import { digestOfPowers, POINTS } from './reference/prf.js';
import {
  CONTEXT,
  cancelling,
  expectCaught,
  falseSetup,
  KEY,
  liesAbout,
  play,
  record,
  shippedClient,
  shippedServer,
} from './support/gold-runs.js';

const INPUTS = ['one', 'two'];
const honest = record([INPUTS]);
const [[client], [server]] = [honest.client.batches, honest.server.batches];

const plus = (errors) => (values) => values.map((value, at) => mod(value + (errors[at] ?? 0n)));
const falseCheck = (extension) => flipped(Uint8Array.from(extension), 8 * (extension.length - 1));

function expectRightOutputs({ client, server, batches }) {
  expect([client.failed, server.failed]).toEqual([[], []]);
  expect(batches[0].outputs).toEqual(INPUTS.map((input) => KEY.evaluate(CONTEXT, input)));
}

describe('a server', () => {
  const [guessed, missed] = [0, 1].map((miss) => liesAbout(client.digits, miss));
  const otherKey = () => KEY.k + 1n;
  const [firstStep, secondStep] = cancelling(server.firstChi.slice(32 * POINTS.length));

  /** The cheats, under the message and the checks that stop them. */
  const CHEATS = [
    ['acceptance', ["the extension's trees"], { 'a bad tree in the opening': falseSetup(honest.client) }],
    [2, ['the trees of B'], { 'a bad tree': missed.falseTag }],
    [
      2,
      ['VOLE B'],
      {
        'a bad correction': missed.corrections([1n]),
        'two corrections that cancel under η': missed.corrections(cancelling(server.eta)),
      },
    ],
    [4, ['the extension'], { 'a bad extension': { extension: falseCheck } }],
    [4, ['the public key'], { 'another key throughout': { k: otherKey } }],
    [
      4,
      ['the first proof'],
      {
        'another key in D only': { D: (D) => D + 1n },
        "another key, and the pinned key's Z": {
          k: otherKey,
          Z: (_, { r }) => POINTS.map((point, j) => mod(r[j] * (KEY.k + point))),
        },
        'a wrong v': { v: plus([0n, 0n, 1n]) },
        'two v that cancel under γ': { v: plus([0n, ...cancelling(server.gamma.slice(1))]) },
        // With a square the chain still ends in a root of unity, so the public key comes out right.
        "a broken first step in a point's chain": { 'chain 0 step 0': (value) => power(value, 2n) },
        "a broken last step in a point's chain": { 'chain 6 step 31': (value) => power(value, 2n) },
        "a broken first step in an input's chain": { 'chain 7 step 0': (value) => mod(value + 1n) },
        "a broken last step in an input's chain": { 'chain 8 step 31': (value) => mod(value + 1n) },
        'two steps that cancel under the first χ': {
          'chain 7 step 0': (value) => mod(value + firstStep),
          'chain 7 step 1': (value) => mod(value + secondStep),
        },
      },
    ],
    [
      4,
      ['the first proof', 'the public key'],
      {
        'two Z that cancel under the first χ': {
          Z: plus(cancelling(server.firstChi.slice(-POINTS.length - 1))),
        },
      },
    ],
    [
      4,
      ['nonzero Z'],
      {
        "α = 0 in the points' chains, under a public key that every k would then match": {
          pk: digestOfPowers(POINTS.map(() => 0n)),
          alpha: (alpha) => alpha.fill(0n, 0, POINTS.length),
        },
      },
    ],
    [
      6,
      ['the second proof'],
      {
        'a wrong z': { z: plus([0n, 1n]) },
        'two z that cancel under the second χ': { z: plus(cancelling(server.secondChi)) },
      },
    ],
    [6, ['nonzero z'], { "α = 0 in an input's chain": { alpha: (alpha) => alpha.fill(0n, -1) } }],
  ];

  for (const [message, checks, cheats] of CHEATS) {
    test.each(Object.entries(cheats))('is caught with %s', async (_, serverCheat) => {
      const run = record([INPUTS], { serverCheat });
      expect(run.client.failed).toEqual(checks);
      await expectCaught(await shippedClient(run), message);
    });
  }

  test.each([
    ['tree', guessed.falseTag],
    ['correction', guessed.corrections([1n])],
  ])('that guesses the digit passes with a bad %s, and changes no output', async (_, serverCheat) => {
    const run = record([INPUTS], { serverCheat });
    expectRightOutputs(run);
    await play(await shippedClient(run));
  });
});

describe('a client', () => {
  const [guessed, missed] = [0, 1].map((miss) => liesAbout(server.digits, miss));

  test.each([
    ["a bad tree in the extension's set-up", 1, "the extension's trees", falseSetup(honest.server)],
    ['a bad extension', 1, 'the extension', { extension: falseCheck }],
    ['a bad tree', 1, 'the trees of A', missed.falseTag],
    ['a bad correction', 1, 'VOLE A', missed.corrections([0n, 1n])],
    ['two corrections that cancel under η', 1, 'VOLE A', missed.corrections(cancelling(client.eta))],
    ['a false ā', 3, 'the link', { aSum: (sum) => sum + 1n }],
    ['a false c̄', 3, 'the link', { cSum: (sum) => sum + 1n }],
  ])('is caught with %s', async (_, message, check, clientCheat) => {
    const run = record([INPUTS], { clientCheat });
    expect(run.server.failed).toEqual([check]);
    await expectCaught(await shippedServer(run), message);
  });

  test.each([
    ['tree', guessed.falseTag],
    ['correction', guessed.corrections([0n, 1n])],
  ])('that guesses the digit passes with a bad %s, and gets only its outputs', async (_, clientCheat) => {
    const run = record([INPUTS], { clientCheat });
    expectRightOutputs(run);
    await play(await shippedServer(run));
  });
});
