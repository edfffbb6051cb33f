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

/** The same for a ZKB++ proof, whose challenge says which repetitions carry a share of the input. */
function zkbppFieldsOf(proof, { input, ands }) {
  const fields = { version: 1, kind: 1, scheme: 1, challenge: 55, salt: 32 };
  for (let i = 0; i < 219; i++) {
    const opensLastParty = (proof[3 + (i >> 2)] >> (6 - 2 * (i % 4))) & 3;
    const parts = {
      commitment: 32,
      ands,
      'first seed': 16,
      'second seed': 16,
      ...(opensLastParty && { input }),
    };
    // Repetitions run in two batches, and these are the ends of both.
    if (![0, 127, 128, 218].includes(i))
      fields[`skipped ${i}`] = Object.values(parts).reduce((a, b) => a + b);
    else for (const [name, length] of Object.entries(parts)) fields[`${name} ${i}`] = length;
  }
  return fields;
}

export const tamperings = (proof, shape) => tamperingsOf(proof, fieldsOf(shape));

export function circuitTamperings(proof, backend, { secretBits, andGates }) {
  const [input, ands] = [secretBits, andGates].map((bits) => Math.ceil(bits / 8));
  if (backend === 'vole') return tamperings(proof, { witness: input + ands, degree: 2 });
  return tamperingsOf(proof, zkbppFieldsOf(proof, { input, ands })).filter(([name]) => !/skipped/.test(name));
}

/** Copies of `proof`, by name: with a bit flipped at either end of each field, and of wrong lengths. */
function tamperingsOf(proof, fields) {
  const copies = {
    empty: new Uint8Array(),
    cut: proof.subarray(0, -1),
    extended: new Uint8Array([...proof, 0]),
  };
  let offset = 0;
  for (const [name, length] of Object.entries(fields)) {
    copies[`start of ${name}`] = flipped(proof, 8 * offset);
    offset += length;
    copies[`end of ${name}`] = flipped(proof, 8 * offset - 1);
  }
  expect(offset).toBe(proof.length);
  return Object.entries(copies);
}
