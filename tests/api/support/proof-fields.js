import { expect } from 'vitest';
import { flipped } from './checks.js';

/** The length of each field of a level-1 `fast` proof, header included, in order. */
function fieldsOf({ witness, degree }) {
  const [repetitions, check, masks] = [15, 18, 16 * (degree - 1)];
  return {
    version: 1,
    kind: 1,
    scheme: 1,
    salt: 32,
    corrections: (repetitions - 1) * (witness + masks + check),
    'consistency response': check,
    witness,
    'relation counter': 4,
    coefficients: masks,
    'last challenge': 15,
    'last counter': 4,
    'hidden commitments': repetitions * 32,
    'opened nodes': 108 * 16,
  };
}

/** Copies of `proof`, by name: with a bit flipped at either end of each field, and of wrong lengths. */
export function tamperings(proof, shape) {
  const copies = {
    empty: new Uint8Array(),
    cut: proof.subarray(0, -1),
    extended: new Uint8Array([...proof, 0]),
  };
  let offset = 0;
  for (const [name, length] of Object.entries(fieldsOf(shape))) {
    copies[`start of ${name}`] = flipped(proof, 8 * offset);
    offset += length;
    copies[`end of ${name}`] = flipped(proof, 8 * offset - 1);
  }
  expect(offset).toBe(proof.length);
  return Object.entries(copies);
}
