// Sessions of the `gold` mode on fixed coins: recorded between two plain parties, and played again by a shipped one.
//
// Messages are numbered as in docs/formats/verifiable-oprf.md.
import { OprfKey, OprfPublicKey, OprfSession } from 'pqveil/oprf';
import { expect } from 'vitest';
import { hex, refusal, withStuckRandomness } from '../../support/checks.js';
import { Client } from '../reference/client.js';
import { P } from '../reference/field.js';
import { encodePublicKey, keyOf } from '../reference/prf.js';
import { Server } from '../reference/server.js';

export const KEY = keyOf(Buffer.alloc(32, 1));
export const CONTEXT = 'a context';

/** The byte that fills the randomness of each step that takes some. Every batch gets the same. */
export const COINS = { open: 11, accept: 12, connect: 13, prepare: 14, commit: 15, prove: 16, answer: 17 };

/** A session with a batch for each list of inputs. Neither party stops at a failed check. */
export function record(inputLists, { clientCheat, serverCheat, coins = COINS } = {}) {
  const randomness = (step) => Buffer.alloc(32, coins[step]);
  const server = new Server(KEY, serverCheat);
  const client = new Client(server.pk, clientCheat);
  const opening = client.open(randomness('open'));
  const acceptance = server.accept(opening, randomness('accept'));
  client.connect(acceptance, randomness('connect'));
  const batches = inputLists.map((inputs) => {
    const messages = { 1: client.prepare(inputs.length, randomness('prepare')) };
    messages[2] = server.commit(messages[1], randomness('commit'));
    messages[3] = client.link(messages[2]);
    messages[4] = server.prove(messages[3], randomness('prove'));
    client.verify(messages[4]);
    messages[5] = client.query(CONTEXT, inputs);
    messages[6] = server.answer(messages[5], randomness('answer'));
    return { inputs, messages, outputs: client.finalize(messages[6]) };
  });
  return { client, server, coins, opening, acceptance, batches };
}

function expectSame(name, shipped, plain) {
  const firstDifference = plain.findIndex((byte, at) => byte !== shipped[at]);
  expect([name, shipped.length, firstDifference]).toEqual([name, plain.length, -1]);
}

// A shipped party has `steps`, each of which names the peer's `message` that it reads and has its recorded `bytes`.
// `take(bytes)` runs the step, and expects the party to send what the plain one did.

export async function shippedServer({ coins, opening, acceptance, batches }) {
  const key = await OprfKey.fromBytes(KEY.bytes);
  const party = {};
  async function accept(bytes) {
    party.session = await withStuckRandomness(() => key.accept(bytes), coins.accept);
    expectSame('the acceptance', party.session.response, acceptance);
  }
  const answers = batches.flatMap(({ messages }) =>
    Object.entries({ commit: 1, prove: 3, answer: 5 }).map(([step, message]) => ({
      message,
      bytes: messages[message],
      async take(bytes) {
        const response = await withStuckRandomness(() => party.session.respond(bytes), coins[step]);
        expectSame(`message ${message + 1}`, response, messages[message + 1]);
      },
    })),
  );
  return Object.assign(party, {
    key,
    steps: [{ message: 'opening', bytes: opening, take: accept }, ...answers],
  });
}

export async function shippedClient({ client, coins, opening, acceptance, batches }) {
  const publicKey = await OprfPublicKey.fromBytes(encodePublicKey(client.pk));
  const session = await withStuckRandomness(() => OprfSession.create({ publicKey }), coins.open);
  expectSame('the opening', session.request, opening);

  async function prepare(batch) {
    if (!batch) return;
    const request = await withStuckRandomness(
      () => session.prepare({ count: batch.inputs.length }),
      coins.prepare,
    );
    expectSame('message 1', request, batch.messages[1]);
  }
  async function connect(bytes) {
    await withStuckRandomness(() => session.connect(bytes), coins.connect);
    await prepare(batches[0]);
  }
  const replies = batches.flatMap(({ inputs, messages, outputs }, index) => {
    let query;
    const takers = {
      2: (bytes) => expectSame('message 3', session.advance(bytes), messages[3]),
      4(bytes) {
        expect(session.advance(bytes)).toBeUndefined();
        query = session.query({ inputs, context: CONTEXT });
        expectSame('message 5', query.request, messages[5]);
      },
      6(bytes) {
        expect(query.finalize(bytes).map(hex)).toEqual(outputs.map(hex));
        return prepare(batches[index + 1]);
      },
    };
    return [2, 4, 6].map((message) => ({ message, bytes: messages[message], take: takers[message] }));
  });
  return { session, steps: [{ message: 'acceptance', bytes: acceptance, take: connect }, ...replies] };
}

/** Plays a party's steps, and stops before the first that reads `message`, which it returns. */
export async function play({ steps }, message) {
  while (steps.length > 0) {
    const step = steps.shift();
    if (step.message === message) return step;
    await step.take(step.bytes);
  }
}

/** The shipped `party` must agree with the plain one up to `message`, refuse that, and then refuse everything. */
export async function expectCaught(party, message) {
  const { take, bytes } = await play(party, message);
  await refusal(() => take(bytes), 'inconsistent-peer');
  expect(party.session.isOpen).toBe(false);
  await refusal(() => take(bytes), 'session-ended');
}

/** Two errors whose sum is zero under these two coefficients. */
export const cancelling = ([first, second]) => [second, P - first];

/** A lie about one tree of a VOLE, by an owner that has guessed the holder's digit or is off by `miss`. */
export function liesAbout(digits, miss) {
  // A digit of zero would hide any error in a correction.
  const tree = digits.findLastIndex((digit) => digit > 1);
  const [digit, guess] = [digits[tree], digits[tree] ^ miss];
  return {
    falseTag: { falseTag: 64 * tree + guess },
    corrections: (errors) => ({ corrections: { tree, errors, digit, guess } }),
  };
}

/** A false tag in the extension's first tree, at a leaf that the `holder` has. */
export const falseSetup = (holder) => ({ falseSetupTag: (holder.extensionSecret[0] % 16) ^ 1 });
