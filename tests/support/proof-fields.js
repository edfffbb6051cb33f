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
function zkbppFieldsOf(proof, { input, ands, isUnruh }) {
  const [repetitions, seed] = isUnruh ? [438, 32] : [219, 16];
  const fields = { version: 1, kind: 1, scheme: 1, challenge: Math.ceil(repetitions / 4), salt: 32 };
  for (let i = 0; i < repetitions; i++) {
    const opensLastParty = (proof[3 + (i >> 2)] >> (6 - 2 * (i % 4))) & 3;
    const parts = {
      commitment: 2 * seed,
      ...(isUnruh && { 'Unruh commitment': seed + (opensLastParty ? 0 : input) + ands }),
      ands,
      'first seed': seed,
      'second seed': seed,
      ...(opensLastParty && { input }),
    };
    // Repetitions run in batches of 128. These are the two ends, and the first seam.
    if (![0, 127, 128, repetitions - 1].includes(i))
      fields[`skipped ${i}`] = Object.values(parts).reduce((a, b) => a + b);
    else for (const [name, length] of Object.entries(parts)) fields[`${name} ${i}`] = length;
  }
  return fields;
}

export const tamperings = (proof, shape) => tamperingsOf(proof, fieldsOf(shape));

export function circuitTamperings(proof, backend, { secretBits, andGates }) {
  const [input, ands] = [secretBits, andGates].map((bits) => Math.ceil(bits / 8));
  if (backend === 'vole') return tamperings(proof, { witness: input + ands, degree: 2 });
  return tamperingsOf(proof, zkbppFieldsOf(proof, { input, ands, isUnruh: backend === 'unruh' })).filter(
    ([name]) => !/skipped/.test(name),
  );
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
