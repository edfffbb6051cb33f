// No branch, address or division in silent transfers may depend on a key, an input, Δ, a choice or a noisy position.

import { init, OprfKey, OprfSession } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { holdingHooks } from '../support/constant-time/held-fields.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { isSilent, MODE, observed } from './support/silent.js';

const DESCEND = 'pqveil_schemes::blocks::ot::silent::trees::descend';

/** Public values that steer are held still: the id, from which the matrix comes, and what makes the check's key. */
const HELD = ['oprf/session id', 'ot/extension trees', 'ot/extension batch', 'ot/extension corrections'];

const traced = await loadTraced('oprf', init, {
  heapBytes: 32 << 20,
  hooks: holdingHooks(HELD, (...range) => traced.bytes(...range)),
});

test('both sides of the set-up and of a silent batch are alike, whatever the secrets', async () => {
  const cases = [];
  for (const run of [0, 1]) {
    const key = await withSeed(run, () => OprfKey.generate({ mode: MODE }));
    const inputs = times(17, (index) => new Uint8Array(20).fill(85 * run + index));
    const client = await OprfSession.create({ mode: MODE, expectedInputs: 100_000 });
    const server = key.accept(client.request);
    client.connect(server.response);
    cases.push({ client, server, inputs, expected: Buffer.concat(key.evaluateBatch(inputs)) });
  }
  function run(each) {
    observed(each, []);
    const { request, outputs } = observed(each, each.inputs);
    expect(isSilent(request)).toBe(true);
    return Buffer.concat(outputs);
  }
  const traces = await traced.traces(cases, { run });
  expect(traces.map(({ result }) => result)).toEqual(cases.map(({ expected }) => expected));
  expectConstantTime(traces, DESCEND);
}, 60_000);
