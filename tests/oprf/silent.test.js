// Sessions of am-trusted-client that switch to silent transfers.
// Needs its own process, since it counts the sessions that the module serves.

import { createOprfHandler, fetchOprf, OprfKey, OprfSession } from 'pqveil/oprf';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { connected, numbered } from './support/oprf.js';
import {
  eager,
  isSilent,
  MODE,
  observed,
  REFILL_BYTES,
  ROUND_INPUTS,
  requestBytes,
  SETUP_BYTES,
  switched,
} from './support/silent.js';

const key = await OprfKey.generate({ mode: MODE });
const hex = (outputs) => Buffer.concat(outputs).toString('hex');
const expectRight = (outputs, inputs) => expect(hex(outputs) === hex(key.evaluateBatch(inputs))).toBe(true);
const flipped = (bytes, at) => bytes.with(at, bytes.at(at) ^ 1);
const expectCode = (action, code) => expect(action).toThrow(expect.objectContaining({ code }));

const pairs = [];
const kept = (pair) => pairs[pairs.push(pair) - 1];
const end = ({ client, server }) => [client, server].map((side) => side.dispose());
afterEach(() => pairs.splice(0).forEach(end));

test('a long session switches by itself, and stays right and under 300 bytes through two refills', async () => {
  const pair = kept(await connected(key));
  const batches = [];
  for (let asked = 0; asked <= 1024 + 2 * ROUND_INPUTS; asked += 512) {
    const inputs = numbered(512).map((input) => `${asked} ${input}`);
    const { request, response, outputs } = observed(pair, inputs);
    expectRight(outputs, inputs);
    batches.push([isSilent(request), request.length, response.length]);
  }
  const [first, second, ...rest] = batches;
  expect([first[0], second[0], second[2] - first[2]]).toEqual([false, false, SETUP_BYTES]);
  expect(rest).toEqual(
    rest.map((_, index) => [
      true,
      requestBytes(512) + ([20, 41].includes(index) ? REFILL_BYTES : 0),
      67 + 49 * 512,
    ]),
  );
  expect(rest.reduce((sum, [, up, down]) => sum + up + down, 0) / (512 * rest.length)).toBeLessThan(300);
}, 120_000);

test('batches of any size may be made ahead, and finalized in any order or never', async () => {
  const { client, server } = kept(await eager(key));
  const lists = [1, 2, 0, 3, 129, 4].map(numbered);
  // Both invite, but only the first response has the set-up.
  const queries = lists.slice(0, 2).map((inputs) => client.query({ inputs }));
  const responses = queries.map(({ request }) => server.respond(request));
  expect(responses.map(({ length }) => length > SETUP_BYTES)).toEqual([true, false]);
  for (const index of [1, 0]) expectRight(queries[index].finalize(responses[index]), lists[index]);

  for (const inputs of lists.slice(2)) {
    queries.push(client.query({ inputs }));
    const { request } = queries.at(-1);
    expect(request).toHaveLength(requestBytes(inputs.length));
    responses.push(server.respond(request));
  }
  for (const index of [5, 4, 2]) expectRight(queries[index].finalize(responses[index]), lists[index]);
});

test('a client that drops the set-up goes on with the extension', async () => {
  const pair = kept(await eager(key));
  pair.server.respond(pair.client.query({ inputs: [] }).request);
  for (const { request, outputs } of [0, 1].map(() => observed(pair, ['input']))) {
    expect(isSilent(request)).toBe(false);
    expectRight(outputs, ['input']);
  }
});

test('fetchOprf() switches only when enough inputs are left to pay for it', async () => {
  const handle = createOprfHandler({ key, allow: () => true, trustClients: true });
  async function silentBatches(length) {
    const [inputs, bodies] = [numbered(length), []];
    function fetch(url, init) {
      if (init.method === 'POST') bodies.push(init.body);
      return handle(new Request(url, init));
    }
    expectRight(await fetchOprf({ url: 'https://oprf.example', mode: MODE, inputs, fetch }), inputs);
    return bodies.slice(1).map(isSilent);
  }
  expect(await silentBatches(1211)).toEqual([false, false, false]);
  expect(await silentBatches(1212)).toEqual([false, true, true]);
  for (const expectedInputs of [-1, 1.5, '9'])
    await expect(OprfSession.create({ mode: MODE, expectedInputs })).rejects.toMatchObject({
      code: 'invalid-argument',
    });
});

test('a server keeps silent transfers for 16 sessions, and others switch once one has ended', async () => {
  const served = [];
  while (served.length < 16) {
    const { client, server } = kept(await eager(key));
    expect(server.respond(client.query({ inputs: [] }).request).length).toBeGreaterThan(SETUP_BYTES);
    served.push(server);
  }
  const late = kept(await switched(key));
  function askLate() {
    const { request, outputs } = observed(late, ['input']);
    expectRight(outputs, ['input']);
    return isSilent(request);
  }
  expect(askLate()).toBe(false);
  served[0].dispose();
  expect([askLate(), askLate()]).toEqual([false, true]);
}, 60_000);

test('the same inputs never give the same trees, corrections or choices', async () => {
  const [one, other] = [kept(await switched(key)), kept(await switched(key))];
  const blocks = [one, one, other].flatMap((pair) => {
    const { request, response } = observed(pair, Array(8).fill('input'));
    return [request.subarray(43), response.subarray(67)].flatMap((body) => hex([body]).match(/.{32}/g));
  });
  expect(new Set(blocks).size).toBe(blocks.length);
});

describe('a message that is', () => {
  const [inputs, TREES_AT] = [['input'], 43 + 128];

  test('cut, padded, replayed or badly packed is refused, and changes nothing', async () => {
    const { client, server } = kept(await eager(key));
    const padded = (bytes, length) => Buffer.concat([bytes, Buffer.alloc(length)]);
    const invitation = client.query({ inputs });
    const setup = server.respond(invitation.request);
    expectCode(() => invitation.finalize(setup.subarray(0, -1)), 'truncated');
    expectCode(() => invitation.finalize(padded(setup, 1)), 'malformed');
    expectRight(invitation.finalize(setup), inputs);

    const query = client.query({ inputs });
    const { request } = query;
    expectCode(() => server.respond(request.subarray(0, -1)), 'truncated');
    for (const length of [1, REFILL_BYTES])
      expectCode(() => server.respond(padded(request, length)), 'malformed');
    expectCode(() => server.respond(request.with(-2, 243)), 'malformed');
    expectCode(() => server.respond(request.with(41, 1)), 'too-large');
    const response = server.respond(request);
    expectCode(() => server.respond(request), 'out-of-order');

    expectCode(() => query.finalize(response.subarray(0, -1)), 'truncated');
    expectCode(() => query.finalize(padded(response, SETUP_BYTES)), 'malformed');
    expectCode(() => query.finalize(response.with(-2, 243)), 'malformed');
    expectRight(query.finalize(response), inputs);
  });

  test('silent before any set-up is refused', async () => {
    const { client, server } = kept(await connected(key));
    const { request } = client.query({ inputs });
    expectCode(() => server.respond(request.with(42, 0x80).subarray(0, requestBytes(1))), 'malformed');
    expect(server.respond(request)).toHaveLength(67 + 69);
  });

  test.each([
    ['a tree', TREES_AT],
    ["the trees' digest", TREES_AT + 160],
  ])('altered in %s ends the session', async (_, at) => {
    const { client, server } = kept(await switched(key));
    const { request } = client.query({ inputs });
    expectCode(() => server.respond(flipped(request, at)), 'inconsistent-peer');
    expectCode(() => server.respond(request), 'session-ended');
  });

  test('altered in the set-up ends the session, with no second try at its check', async () => {
    const { client, server } = kept(await eager(key));
    const query = client.query({ inputs });
    const response = server.respond(query.request);
    expectCode(() => query.finalize(flipped(response, -1000)), 'inconsistent-peer');
    expectCode(() => query.finalize(response), 'session-ended');
    expectCode(() => client.query({ inputs }), 'session-ended');
  });
});

test('after the module restarts, a silent batch ends its session, and a client goes back to the extension', async () => {
  const [waiting, idle] = [kept(await switched(key)), kept(await switched(key))];
  const { request } = waiting.client.query({ inputs: ['input'] });
  // Any foreign error during a call has the module replaced.
  const clock = vi.spyOn(Date, 'now').mockImplementationOnce(() => {
    throw new Error('planted');
  });
  expectCode(() => key.accept(idle.client.request), 'internal');
  clock.mockRestore();

  expectCode(() => waiting.server.respond(request), 'internal');
  expect(waiting.server.isOpen).toBe(false);
  const after = observed(idle, ['input']);
  expect(isSilent(after.request)).toBe(false);
  expectRight(after.outputs, ['input']);
});
