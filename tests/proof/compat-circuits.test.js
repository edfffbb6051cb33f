import { Circuit, sha256Circuit } from 'pqveil/proof';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';

const { text, bytes: released } = readFixture('proof-circuit');
const bytes = { ...readFixture('proof-circuit-unruh').bytes, ...released };

test.each([
  ['fast', { backend: 'vole', profile: 'fast' }],
  ['short', { backend: 'vole', profile: 'short' }],
  ['zkbpp', { backend: 'zkbpp' }],
  ['unruh', { backend: 'unruh' }],
])('a stored circuit keeps its id, and its %s proof verifies', async (name, options) => {
  const circuit = await Circuit.fromBristol(text.bristol);
  expect(circuit.id).toBe(text.id);
  const outputs = [bytes.firstOutput, bytes.secondOutput];
  const statement = circuit.statement({ inputs: ['secret', bytes.known], outputs });
  expect(statement.verify({ proof: bytes[name], context: text.context, ...options })).toBe(true);
});

// Any change to the builder's gates or their order would void stored proofs.
test('the SHA-256 circuit of two blocks keeps its id', async () => {
  expect((await sha256Circuit({ messageLength: 56 })).id).toBe(text.sha256Id);
});
