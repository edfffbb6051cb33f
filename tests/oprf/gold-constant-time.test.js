// In the `gold` mode, no branch, address or division may depend on a key, an input, a digit or a mask.
import { init, OprfKey, OprfSession } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { holdingHooks } from '../support/constant-time/held-fields.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { HELD_FIELDS } from './support/oprf.js';

const traced = await loadTraced('oprf', init, {
  heapBytes: 16 << 20,
  hooks: holdingHooks(HELD_FIELDS, (...range) => traced.bytes(...range)),
});

/** They differ in the key and the inputs, and each traced step gives them different coins. */
const cases = [];
for (const run of [0, 1, 2]) {
  const key = await withSeed(run, () => OprfKey.generate({ mode: 'gold' }));
  cases.push({ key, inputs: times(2, (index) => new Uint8Array(20).fill(85 * run + index)) });
}

async function expectAlike(label, run, secrets = cases) {
  const traces = await traced.traces(secrets, { run, label });
  expectConstantTime(traces);
  return traces.map(({ result }) => result);
}

test('every key and its public key are generated, written, read and derived alike', () =>
  expectAlike('key', async () => {
    const key = await OprfKey.fromText((await OprfKey.generate({ mode: 'gold' })).toText());
    return key.derive('an account').publicKey.toBytes();
  }));

const evaluate = ({ key, inputs }) => Buffer.concat(key.evaluateBatch(inputs));

test('evaluation is alike, whatever the key and the inputs of a given length', () =>
  expectAlike('evaluate', evaluate));

// Each step reads the `message` that the one before left.
describe('a session is alike, whatever the keys, the coins and the inputs,', () => {
  const step = (name, next) =>
    test(name, () => expectAlike(name, (each) => Object.assign(each, { message: next(each) }).message));
  const respond = ({ server, message }) => server.respond(message);

  test('as it is accepted', async () => {
    for (const each of cases) {
      each.client = await withSeed('client', () => OprfSession.create({ publicKey: each.key.publicKey }));
    }
    await expectAlike('accept', (each) => {
      each.server = each.key.accept(each.client.request);
      return each.server.response;
    });
  });

  step('as it connects', ({ client, server }) => {
    client.connect(server.response);
    return client.id;
  });
  step('as the client commits to its masks', ({ client, inputs }) =>
    client.prepare({ count: inputs.length }),
  );
  step('as the server checks that, and commits to its key', respond);
  step('as the client checks that, and opens the link', ({ client, message }) => client.advance(message));
  step('as the server checks the link, and proves its key', respond);
  step('as the client checks the proof, and masks its inputs', (each) => {
    each.client.advance(each.message);
    each.query = each.client.query({ inputs: each.inputs });
    return each.query.request;
  });
  step('as the server answers', respond);

  test('as it is finalized', async () => {
    const outputs = await expectAlike('finalize', ({ query, message }) =>
      Buffer.concat(query.finalize(message)),
    );
    expect(outputs).toEqual(cases.map(evaluate));
  });
});
