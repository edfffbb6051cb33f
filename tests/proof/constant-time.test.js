// No branch, address or division in the shipped `pqveil/proof` may depend on a preimage or a circuit's secret inputs.
// ZKB++ hashes its challenge outside a transcript, so its prover is traced with the Picnic signatures that run on it.

import { CircuitBuilder, init, PreimageStatement } from 'pqveil/proof';
import { test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { loadTraced } from '../support/constant-time/traced-module.js';
import { withZeroed, zeroingHooks } from '../support/constant-time/zeroed-fields.js';

const GRIND = 'pqveil_proofs::challenge::Grinder::attempt';
/** The fields that a verifier reads or recomputes. With them zeroed, all proofs meet the same challenges. */
const CHALLENGES = [
  'digest',
  'salt',
  'tree',
  'corrections',
  'u hash',
  'v hash',
  'witness',
  'constant',
  'coefficients',
];

const hooks = zeroingHooks((address, length) => traced.bytes(address, length));
const traced = await loadTraced('proof', init, { heapBytes: 16 << 20, hooks });

const secrets = times(3, (index) => new Uint8Array(64).fill(85 * index));

test.each(['shake256', 'rainhash'])(
  'proving is alike for every preimage of %s, given the challenges',
  async (hash) => {
    const prepare = async (preimage) => [await PreimageStatement.fromPreimage({ hash, preimage }), preimage];
    const run = ([statement, preimage]) => statement.prove({ preimage });
    expectConstantTime(await withZeroed(CHALLENGES, () => traced.traces(secrets, { prepare, run })), GRIND);
  },
);

test("proving with VOLE is alike for all of a circuit's secret inputs, given the challenges", async () => {
  const builder = new CircuitBuilder();
  builder.output(builder.lessThan(builder.input(512), builder.input(512)));
  const inputs = ['secret', new Uint8Array(64).fill(255)];
  const statement = (await builder.build()).statement({ inputs, outputs: [1n] });
  const run = (secret) => statement.prove({ secrets: [secret], backend: 'vole' });
  expectConstantTime(await withZeroed(CHALLENGES, () => traced.traces(secrets, { run })), GRIND);
});
