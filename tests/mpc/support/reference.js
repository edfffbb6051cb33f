// The three weak PRFs as the papers define them, with the keys and matrices of docs/formats/mpc.md.

import { stream } from '../../support/transcript.js';
import {
  add,
  byColumns,
  byRows,
  multiply,
  pack,
  readBits,
  readDigits,
  readTrits,
  times,
  unpack,
} from './vectors.js';

const NUMBERS = {
  f2f3: 112,
  f3f2: 113,
  garbled: 114,
  circulant: 115,
  'circulant-oprf1': 116,
  'circulant-oprf2': 117,
};

/** The lengths of an input and an output, and their moduli. */
export function shapeOf({ protocol, size }) {
  if (protocol === 'f3f2') return { n: 512, t: 128, p: 3, q: 2 };
  return { n: 1024, t: 81, ...size, p: 2, q: 3 };
}

const encodeSize = ({ n, t }) => [n & 255, n >> 8, t & 255, t >> 8];

/** The matrix whose first column is `column`. */
export const circulant = (column) =>
  times(column.length, (i) => column.map((_, j) => column[(i + column.length - j) % column.length]));

/** By Gaussian elimination, where the module uses polynomials. */
export function hasFullRank(matrix) {
  const rows = matrix.map((row) => BigInt(`0b${row.join('')}`));
  while (rows.length > 0) {
    const row = rows.pop();
    if (row === 0n) return false;
    const pivot = row & -row;
    for (const [index, other] of rows.entries()) if (other & pivot) rows[index] ^= row;
  }
  return true;
}

/** The candidates that a share's seed gives, of which the last is the share. */
export function keyCandidates(key) {
  const read = stream('pqveil/1/mpc/key', { key: key.toBytes().subarray(0, -8) }, 'bits');
  const candidates = [];
  do candidates.push(readBits(read, shapeOf(key.prf).n));
  while (key.prf.protocol === 'circulant-oprf2' && !hasFullRank(circulant(candidates.at(-1))));
  return candidates;
}

export function hashInput(prf, data) {
  const shape = shapeOf(prf);
  const fields = { function: [NUMBERS[prf.protocol], ...encodeSize(shape)], data: Buffer.from(data) };
  return pack(
    shape.p,
    (shape.p === 2 ? readBits : readTrits)(stream('pqveil/1/mpc/input', fields, 'input'), shape.n),
  );
}

function matrices(prf, k) {
  const { n, t } = shapeOf(prf);
  const keyed = (rows) => rows.map((row) => row.map((element, j) => element * k[j]));
  if (prf.size) {
    const read = stream('pqveil/1/mpc/circulant', { size: encodeSize(prf.size) }, 'B');
    return [circulant(k), byColumns(t, n, readDigits(read, t * n))];
  }
  const protocol = prf.protocol === 'f3f2' ? 'pqveil/1/mpc/f3f2' : 'pqveil/1/oprf/matrices';
  const [a, b] = ['A', 'B'].map((label) => stream(protocol, {}, label));
  return prf.protocol === 'f3f2'
    ? [keyed(byColumns(256, n, readDigits(a, 256 * n))), byColumns(t, 256, readBits(b, t * 256))]
    : [keyed(byRows(256, n, readBits(a, 256 * n))), byColumns(t, 256, readDigits(b, t * 256))];
}

/** `B·(K·x mod p) mod q` for each input. K is circulant, or is A with the columns that the key selects. */
export function evaluate(prf, keys, inputs) {
  const { n, p, q } = shapeOf(prf);
  const k = keys.map((key) => keyCandidates(key).at(-1)).reduce((sum, share) => add(2, sum, share));
  const [K, B] = matrices(prf, k);
  return inputs.map((input) => pack(q, multiply(q, B, multiply(p, K, unpack(p, input, n)))));
}

export const sum = (modulus, [a, b]) => pack(modulus, add(modulus, unpack(modulus, a), unpack(modulus, b)));
