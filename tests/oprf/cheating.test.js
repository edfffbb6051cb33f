// The shipped WebAssembly against the plain reference's outputs, and against parties that cheat.

import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SessionState } from '../../dist/oprf/session-state.js';
import { joinList } from '../../dist/shared/core.js';
import { flipped, hex, refusal, withByte } from '../support/checks.js';
import { referenceCases } from '../support/reference-cases.js';
import { stream } from '../support/transcript.js';

/** The fields of a module's saved state, each of which follows its length. */
function splitList(list) {
  if (list.length === 0) return [];
  const end = 4 + Buffer.from(list).readUInt32LE();
  return [list.slice(4, end), ...splitList(list.subarray(end))];
}

const cases = new Map(referenceCases('oprf', ['keyId', 'accountKey', 'outputs'])('outputs'));

const RESPONSE_HEAD = 67;
/** 32 trees of ten blocks, and a digest. */
const SETUP = 32 * 160 + 32;
/** Where the trees begin in a first batch, and in an acceptance. */
const [CLIENT_TREES, SERVER_TREES] = [43, RESPONSE_HEAD + 4 + 256 * 1088];

/** Each alters a message whose trees begin at byte `trees`, and which ends with the extension's check. */
const CHEATS = [
  ["both of a level's sums", (message, trees) => flipped(flipped(message, 8 * trees), 8 * (trees + 16))],
  ['a sum of tags', (message, trees) => flipped(message, 8 * (trees + 128))],
  ['a digest of tags', (message, trees) => flipped(message, 8 * (trees + SETUP - 1))],
  ['a correction', (message) => flipped(message, 8 * (message.length - 51))],
  ['a hash of choices', (message) => flipped(message, 8 * (message.length - 33))],
];

async function connect(key) {
  const client = await OprfSession.create({ mode: key.mode });
  const server = key.accept(client.request);
  client.connect(server.response);
  return { client, server };
}

describe.each(['aes', 'am', 'am-trusted-client'])('in mode %s', (mode) => {
  const entry = cases.get(mode);
  const loadKey = () => OprfKey.fromBytes(entry.key);
  const [context, expected] = [entry.context, entry.outputs.match(/.{64}/g)];
  const inputs = expected.map((_, index) => new Uint8Array(index).fill(index));

  test("keys and the holder's outputs are the reference's", async () => {
    const key = await loadKey();
    expect(key.keyId).toBe(entry.keyId);
    expect(hex(key.derive(entry.account).toBytes())).toBe(entry.accountKey);
    for (const count of [1, 127, 128, 129]) {
      expect(key.evaluateBatch(inputs.slice(0, count), { context }).map(hex)).toEqual(
        expected.slice(0, count),
      );
    }
  });

  test("a session's outputs are the reference's", async () => {
    const { client, server } = await connect(await loadKey());
    const outputs = [];
    while (outputs.length < inputs.length) {
      const batch = client.query({ inputs: inputs.slice(outputs.length).slice(0, client.maxBatch), context });
      outputs.push(...batch.finalize(server.respond(batch.request)));
    }
    expect(outputs.map(hex)).toEqual(expected);
  });

  if (mode !== 'am-trusted-client') {
    test("a query's outputs are the reference's", async () => {
      const query = await OprfQuery.create({ mode, inputs: inputs.slice(0, 2), context });
      expect(query.finalize((await loadKey()).respond(query.request)).map(hex)).toEqual(expected.slice(0, 2));
    });
  }

  test.each(CHEATS)('a client that alters %s ends the session', async (_, cheat) => {
    const { client, server } = await connect(await loadKey());
    const { request } = client.query({ inputs: ['a'] });
    await refusal(() => server.respond(cheat(request, CLIENT_TREES)), 'inconsistent-peer');
    expect(server.isOpen).toBe(false);
    await refusal(() => server.respond(request), 'session-ended');
  });

  test('a client that cheats in a later batch ends the session', async () => {
    const { client, server } = await connect(await loadKey());
    server.respond(client.query({ inputs: ['a'] }).request);
    const { request } = client.query({ inputs: ['b'] });
    await refusal(() => server.respond(flipped(request, 8 * (request.length - 51))), 'inconsistent-peer');
    await refusal(() => server.respond(request), 'session-ended');
  });

  test.each(CHEATS)('a server that alters %s ends the session', async (_, cheat) => {
    const client = await OprfSession.create({ mode });
    const { response } = (await loadKey()).accept(client.request);
    await refusal(() => client.connect(cheat(response, SERVER_TREES)), 'inconsistent-peer');
    await refusal(() => client.connect(response), 'session-ended');
  });

  test('a corrupted answer gives an output for every input, and the session goes on', async () => {
    const { client, server } = await connect(await loadKey());
    const verdicts = inputs.slice(0, 8).map((input, index) => {
      const batch = client.query({ inputs: [input], context });
      const response = server.respond(batch.request);
      const at = mode === 'am-trusted-client' ? response.length - 1 : RESPONSE_HEAD;
      const [output] = batch.finalize(withByte(response, at, response[at] === 0 ? 1 : 0));
      expect(output).toHaveLength(32);
      return hex(output) === expected[index];
    });
    expect(verdicts).toContain(false);
    expect(client.isOpen).toBe(true);
  });
});

/** The first batch of a client that changes its trees in its own state, so that its extension agrees with them. */
function batchWithTrees(client, change) {
  const { advance } = SessionState.prototype;
  vi.spyOn(SessionState.prototype, 'advance').mockImplementationOnce(function (step) {
    return advance.call(this, (state) => {
      const [header, id, maxBatch, number, trees, seeds, , keyPads] = splitList(state);
      const setup = change(trees);
      const digest = stream('pqveil/1/ot/setup', { setup }, 'digest')(32);
      return step(joinList([header, id, maxBatch, number, setup, seeds, digest, keyPads]));
    });
  });
  onTestFinished(() => vi.restoreAllMocks());
  return client.query({ inputs: ['a'] });
}

// Trees that are altered on the way also fail the extension's check, which hides whether their own is made.
describe('a client whose extension agrees with its trees', () => {
  const loadKey = () => OprfKey.fromBytes(cases.get('am').key);

  test('is answered if they are true', async () => {
    const key = await loadKey();
    const { client, server } = await connect(key);
    const batch = batchWithTrees(client, (trees) => trees);
    expect(batch.finalize(server.respond(batch.request))).toEqual(key.evaluateBatch(['a']));
  });

  test.each([
    ["the first tree's sum of tags", 128],
    ["the last tree's sum of tags", SETUP - 33],
    ['the digest of tags', SETUP - 1],
  ])('is caught if %s is false', async (_, byte) => {
    const { client, server } = await connect(await loadKey());
    const { request } = batchWithTrees(client, (trees) => flipped(trees, 8 * byte));
    await refusal(() => server.respond(request), 'inconsistent-peer');
  });
});
