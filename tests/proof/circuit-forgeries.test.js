// The shipped WebAssembly against the plain reference's honest and cheating provers of circuits, under every backend.
// A deviation that the challenge cannot see must verify, which shows that its twin fails for the deviation alone.

import { Circuit } from 'pqveil/proof';
import { describe, expect, test } from 'vitest';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('circuit', ['inputs', 'outputs']);
const values = (list) =>
  list.split(',').map((value) => (value === 'secret' ? value : new Uint8Array(Buffer.from(value, 'hex'))));

describe.each([
  ['proof', true],
  ['forgery', false],
])("the reference's %s verifies as %s", (kind, isValid) => {
  test.each(casesOf(kind))('with %s', async (_, { circuit, inputs, outputs, proof, context }) => {
    const parsed = await Circuit.fromBristol(circuit);
    const statement = parsed.statement({ inputs: values(inputs), outputs: values(outputs) });
    expect(statement.verify({ proof, context })).toBe(isValid);
  });
});
