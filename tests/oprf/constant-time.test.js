// No branch, address or division in the shipped `pqveil/oprf` may depend on a key, an input or a transfer's choice.

import { init, OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { holdingHooks } from '../support/constant-time/held-fields.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { HELD_FIELDS, MODES, QUERY_MODES } from './support/oprf.js';

const EXPAND_KEY = 'pqveil_schemes::oprf::key::Key::from_bytes';
const ENCRYPT = 'ml_kem::pke::EncryptionKey<P>::encrypt';
const KEY_PAIR = 'pqveil_schemes::blocks::ot::base::Run::key_pair';
const CHOOSE = 'pqveil_schemes::blocks::ot::extension::Receiver::correlate';
const CHECK = 'pqveil_schemes::blocks::ot::extension::Sender::extend';
const OUTPUTS = 'pqveil_schemes::oprf::inputs::Inputs::outputs_under';

const traced = await loadTraced('oprf', init, {
  heapBytes: 16 << 20,
  hooks: holdingHooks(HELD_FIELDS, (...range) => traced.bytes(...range)),
});

const inputLists = (runs, length) =>
  times(runs, (run) => times(length, (index) => new Uint8Array(20).fill(85 * run + index)));
const joined = (outputs) => Buffer.concat(outputs);
const asClient = (action) => withSeed('client', action);

const keysOf = {};
for (const mode of MODES) {
  keysOf[mode] = [];
  for (const seed of [0, 1, 2]) keysOf[mode].push(await withSeed(seed, () => OprfKey.generate({ mode })));
  // The first evaluation expands the public matrices.
  keysOf[mode][0].evaluate('');
}

/** Runs that differ in both the key and the inputs. */
const casesOf = (mode, runs, length) =>
  inputLists(runs, length).map((inputs, index) => ({ key: keysOf[mode][index], inputs }));

describe.each(MODES)('under %s', (mode) => {
  test('every key is generated, written, read and derived alike', async () => {
    async function run() {
      const key = await OprfKey.fromText((await OprfKey.generate({ mode })).toText());
      return key.derive(key.keyId).toBytes();
    }
    expectConstantTime(await traced.traces(times(4, String), { run }), EXPAND_KEY);
  });

  test('evaluation is alike, whatever the key and the inputs of a given length', async () => {
    const run = ({ key, inputs }) => joined(key.evaluateBatch(inputs));
    expectConstantTime(await traced.traces(casesOf(mode, 3, 5), { run }), OUTPUTS);
  });
});

// In each of these, a step's results feed the next step's runs.
describe.each(QUERY_MODES)('a query under %s is alike, whatever the key and the input', (mode) => {
  const cases = casesOf(mode, 2, 1);

  test('as it is made', async () => {
    async function run(each) {
      each.query = await asClient(() => OprfQuery.create({ mode, inputs: each.inputs }));
      return each.query.request;
    }
    expectConstantTime(await traced.traces(cases, { run }), KEY_PAIR);
  });

  test('as it is answered', async () => {
    // A request is public, so every key gets the same one.
    const run = ({ key }) => key.respond(cases[0].query.request);
    expectConstantTime(await traced.traces(cases, { run }), ENCRYPT);
  });

  // Even the rejection of codes must not show here: a server knows both pads, so it would show which was chosen.
  test('as it is finalized', async () => {
    for (const each of cases) each.response = each.key.respond(each.query.request);
    const traces = await traced.traces(cases, {
      run: ({ query, response }) => joined(query.finalize(response)),
    });
    expect(traces.map(({ result }) => result)).toEqual(
      cases.map(({ key, inputs }) => joined(key.evaluateBatch(inputs))),
    );
    expectConstantTime(traces, KEY_PAIR);
  });
});

describe.each(MODES)('a session under %s is alike, whatever the key and the inputs', (mode) => {
  const cases = casesOf(mode, 2, 3);

  test('as it is accepted', async () => {
    for (const each of cases) each.client = await asClient(() => OprfSession.create({ mode }));
    function run(each) {
      each.server = each.key.accept(each.client.request);
      return each.server.response;
    }
    expectConstantTime(await traced.traces(cases, { run }), CHOOSE);
  });

  test('as it connects', async () => {
    function run({ client, server }) {
      client.connect(server.response);
      return client.id;
    }
    expectConstantTime(await traced.traces(cases, { run }), CHECK);
  });

  test('as a batch is made', async () => {
    function run(each) {
      each.query = each.client.query({ inputs: each.inputs });
      return each.query.request;
    }
    expectConstantTime(await traced.traces(cases, { run }), CHOOSE);
  });

  test('as it is answered', async () => {
    const run = (each) => Object.assign(each, { response: each.server.respond(each.query.request) }).response;
    expectConstantTime(await traced.traces(cases, { run }), CHECK);
  });

  test('as it is finalized', async () => {
    const traces = await traced.traces(cases, {
      run: ({ query, response }) => joined(query.finalize(response)),
    });
    expect(traces.map(({ result }) => result)).toEqual(
      cases.map(({ key, inputs }) => joined(key.evaluateBatch(inputs))),
    );
    expectConstantTime(traces, OUTPUTS);
  });
});
