// Every field of every message of the `gold` mode, altered on its way to a shipped party.
import { describe, expect, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { toBytes } from './reference/bytes.js';
import { P } from './reference/field.js';
import { play, record, shippedClient, shippedServer } from './support/gold-runs.js';

const COUNT = 2;
const run = record([['one', 'two']]);
const sent = { opening: run.opening, acceptance: run.acceptance, ...run.batches[0].messages };

// A field is its name, its length, the code of its refusal, and whether it holds elements.
const CAUGHT = 'inconsistent-peer';
/** The server cannot tell, and the client refuses an answer to a request that it did not make. */
const ANSWERED = 'answered';

const elementsIn = (name, count, code = CAUGHT) => [name, 48 * count, code, true];
const trees = (name, count, depth) => [
  [`the sums of ${name}`, count * 32 * (depth + 1), CAUGHT],
  [`the digest of ${name}`, 32, CAUGHT],
];
const extension = (choiceBytes) => [
  ["the extension's corrections", 32 * (choiceBytes + 18), CAUGHT],
  ["the extension's hash of choices", 18, CAUGHT],
  ["the extension's check", 32, CAUGHT],
];
const vole = (count, rows) => [
  ...trees("the VOLE's trees", count, 6),
  elementsIn("the VOLE's corrections", count * rows),
  elementsIn("the VOLE's total", 1),
  ["the VOLE's check", 32, CAUGHT],
];

const HEADER = [
  ['the version', 1, 'unsupported-version'],
  ['the kind', 1, 'wrong-kind'],
  ['the mode', 1, 'wrong-scheme'],
];
/** A request's number says which length to expect, so the `code` for a wrong one varies. */
const request = (code) => [
  ...HEADER,
  ['the session', 32, 'wrong-session'],
  ['the number', 4, code],
  ['the count', 4, 'too-large'],
];
const RESPONSE = [...HEADER, ["the request's digest", 32, 'invalid-response'], ['the nonce', 32, CAUGHT]];

const FIELDS = {
  opening: [
    ...HEADER,
    ['the nonce', 32, ANSWERED],
    ['the number', 4, 'malformed'],
    ['the count', 4, 'malformed'],
    ['the public key', 32, 'wrong-key'],
    ['the offers', 299_008, ANSWERED],
  ],
  acceptance: [
    ...RESPONSE,
    ['the limit', 4, 'malformed'],
    ['the ciphertexts', 278_528, CAUGHT],
    ...trees("the extension's trees", 32, 4),
    ...extension(16 + 65),
  ],
  1: [
    ...request('malformed'),
    ...trees("the extension's trees", 32, 4),
    ...extension(6),
    ...vole(86, COUNT + 2),
  ],
  2: [...RESPONSE, ['the seed', 32, CAUGHT], elementsIn('D', 1), ...vole(8, 250 + 34 * COUNT)],
  3: [...request('truncated'), elementsIn('ā', 1), elementsIn('c̄', 1)],
  4: [...RESPONSE, elementsIn('Z', 7), elementsIn('the proof', 16), ...extension(65)],
  5: [...request('out-of-order'), elementsIn('m', COUNT, ANSWERED)],
  6: [...RESPONSE, elementsIn('z', COUNT), elementsIn('the proof', 2)],
};

function changed(bytes, at, replacement) {
  const copy = Uint8Array.from(bytes);
  copy.set(replacement, at);
  return copy;
}

describe.each(['opening', 'acceptance', 1, 2, 3, 4, 5, 6])('message %s', (message) => {
  const bytes = Uint8Array.from(sent[message]);
  const isRequest = message === 'opening' || message % 2 === 1;
  const receiver = () => (isRequest ? shippedServer(run) : shippedClient(run));

  let end = 0;
  const fields = FIELDS[message].map(([name, length, code, hasElements]) => {
    const start = end;
    end += length;
    // A parser that reads too little misses the end of a field, so its last byte or element changes.
    const altered = flipped(bytes, 8 * (end - (hasElements ? 48 : 1)) + 1);
    return { name, code, hasElements, start, end, altered };
  });
  const withCode = (wanted) =>
    fields.filter(({ code }) => code === wanted).map((field) => [field.name, field]);

  test('is refused in a wrong form, and the true one is then taken as if nothing had come', async () => {
    expect(end).toBe(bytes.length);
    const party = await receiver();
    const { take } = await play(party, message);
    for (const { code, altered } of fields.filter(({ code }) => code !== CAUGHT && code !== ANSWERED)) {
      await refusal(() => take(altered), code);
    }
    for (const { start, end } of fields.filter(({ hasElements }) => hasElements)) {
      await refusal(() => take(changed(bytes, start, toBytes(P, 48))), 'malformed');
      await refusal(() => take(changed(bytes, end - 48, Array(48).fill(255))), 'malformed');
    }
    await refusal(() => take(bytes.subarray(0, -1)), 'truncated');
    await refusal(() => take(Buffer.concat([bytes, Buffer.of(0)])), 'malformed');
    await take(bytes);
  });

  test.each(withCode(CAUGHT))('ends the session if %s is altered', async (_, { altered }) => {
    const party = await receiver();
    const { take } = await play(party, message);
    await refusal(() => take(altered), CAUGHT);
    expect(party.session.isOpen).toBe(false);
    await refusal(() => take(bytes), 'session-ended');
  });

  test.each(withCode(ANSWERED))(
    'gets an answer that the client refuses if %s is altered',
    async (_, { altered }) => {
      const [server, client] = [await shippedServer(run), await shippedClient(run)];
      await play(server, message);
      const isOpening = message === 'opening';
      const response = isOpening ? server.key.accept(altered).response : server.session.respond(altered);
      const { take } = await play(client, isOpening ? 'acceptance' : message + 1);
      await refusal(() => take(response), 'invalid-response');
    },
  );
});

describe('a server', () => {
  test('takes p − 1 for an element', async () => {
    const server = await shippedServer(run);
    await play(server, 5);
    expect(server.session.respond(changed(sent[5], 43, toBytes(P - 1n, 48)))).toHaveLength(sent[6].length);
  });

  test('takes each request once and in its turn, and is not moved by the others', async () => {
    const server = await shippedServer(run);
    for (const turn of [1, 3, 5, undefined]) {
      const step = await play(server, turn);
      for (const other of [1, 3, 5].filter((message) => message !== turn)) {
        await refusal(() => server.session.respond(sent[other]), 'out-of-order');
      }
      await step?.take(step.bytes);
    }
    // Two answers to one batch would give the key away.
    await refusal(() => server.session.respond(changed(sent[5], 43, toBytes(1, 48))), 'out-of-order');
  });

  test("refuses message 5 under message 3's number, which would skip the link's check", async () => {
    const server = await shippedServer(run);
    await play(server, 3);
    // With two inputs the two have one length, so it is read as a false link.
    await refusal(() => server.session.respond(changed(sent[5], 35, toBytes(1, 4))), CAUGHT);
  });

  test.each([COUNT - 1, COUNT + 1])('refuses a batch whose count becomes %i', async (count) => {
    const server = await shippedServer(run);
    for (const [message, elements] of [
      [3, 2],
      [5, count],
    ]) {
      const { take, bytes } = await play(server, message);
      const resized = Buffer.concat([changed(bytes, 39, toBytes(count, 4))], 43 + 48 * elements);
      await refusal(() => take(resized), 'malformed');
      await take(bytes);
    }
  });
});

test('a client takes each response once, and masks inputs only once and after the first proof', async () => {
  const client = await shippedClient(run);
  const { session } = client;
  for (const turn of [2, 4, 6]) {
    const { take, bytes } = await play(client, turn);
    await refusal(() => session.query({ inputs: ['three', 'four'] }), 'out-of-order');
    await refusal(() => session.prepare({ count: COUNT }), 'out-of-order');
    for (const other of [2, 4, 6].filter((message) => message !== turn)) {
      await refusal(() => take(sent[other]), 'invalid-response');
    }
    await take(bytes);
  }
});
