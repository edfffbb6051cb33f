// Arithmetic modulo p, on BigInt.
import { join, range, toBytes } from './bytes.js';

export const G = 2n ** 256n - 33375n;
export const P = 2n ** 128n * G + 1n;
export const ELEMENT_BYTES = 48;

export function mod(number) {
  const remainder = number % P;
  return remainder < 0n ? remainder + P : remainder;
}

export const dot = (left, right) =>
  mod(left.reduce((sum, value, at) => sum + BigInt(value) * BigInt(right[at]), 0n));

export function power(base, exponent) {
  let result = 1n;
  for (const digit of exponent.toString(2)) result = mod(result * result * (digit === '1' ? base : 1n));
  return result;
}

export const divide = (dividend, divisor) => mod(dividend * power(divisor, P - 2n));

export const encode = (...values) => join(values.flat(2).map((value) => toBytes(mod(value), ELEMENT_BYTES)));

export function decode(bytes) {
  const [digits, size] = [Buffer.from(bytes).reverse().toString('hex'), 2 * ELEMENT_BYTES];
  const value = (at) => BigInt(`0x${digits.slice(size * at, size * (at + 1))}`) % P;
  return range(digits.length / size)
    .map(value)
    .reverse();
}

/** The next `count` elements of a stream of coins or of a message. */
export const elements = (stream, count) => decode(stream(ELEMENT_BYTES * count));
export const nonzero = (stream, count) => elements(stream, count).map((value) => value || 1n);
