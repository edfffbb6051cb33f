// LaKey on a master key in one piece.
import { createHash } from 'node:crypto';
import {
  chunks,
  DIMENSION,
  join,
  littleEndian,
  N,
  Point,
  readShare,
  sumOf,
  toEntries,
  toScalars,
} from './formats.js';

const ROWS = 37;

export function matrix(keyId, user) {
  const parameters = join(...[12, 8, DIMENSION, ROWS].map((number) => littleEndian(number, 2)));
  const hash = createHash('shake128', { outputLength: 2 * ROWS * DIMENSION });
  for (const field of ['pqveil/1/threshold/matrix', parameters, keyId, 'secp256k1', user]) {
    hash.update(littleEndian(Buffer.from(field).length, 8)).update(field);
  }
  return chunks(hash.digest(), 2 * DIMENSION).map(toEntries);
}

export const product = (rows, key) =>
  rows.map((row) => row.reduce((sum, h, i) => sum + h * key[i], 0) % 4096);

/** The sum of every component, from the first two stored shares. */
export function masterKey(shares) {
  const [first, second] = shares.filter(Boolean).map((share) => readShare(share).current);
  const terms = first.members.map(({ index }) => [1, first.components[index] ?? second.components[index]]);
  return { keyId: first.keyId, entries: toEntries(sumOf(...terms)) };
}

export function userKey({ keyId, entries }, user) {
  const digits = product(matrix(keyId, user), entries).map((z) => BigInt(z >> 4));
  const key = digits.reduce((sum, digit, i) => sum + digit * 256n ** BigInt(i), 0n) % N;
  return { secretKey: new Uint8Array(toScalars([key])), publicKey: Point.BASE.multiply(key).toBytes() };
}
