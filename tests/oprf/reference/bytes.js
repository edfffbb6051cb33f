// The byte strings and hashes of docs/formats.md.
import { createHash } from 'node:crypto';
import { turboshake128 } from '@noble/hashes/sha3-addons.js';
import { transcriptOn } from '../../support/transcript.js';

export const range = (length) => [...Array(length).keys()];
export const join = (...parts) => Buffer.concat(parts.flat(2).map((part) => Buffer.from(part)));
export const chunks = (bytes, size) =>
  range(bytes.length / size).map((index) => bytes.subarray(size * index, size * (index + 1)));
export const bit = (bytes, index) => (bytes[index >> 3] >> (index & 7)) & 1;
export const complement = (bytes) => bytes.map((byte) => ~byte);

/** Numbers are little-endian. */
export const toNumber = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);
export const toBytes = (number, length) =>
  Buffer.from(number.toString(16).padStart(2 * length, '0'), 'hex').reverse();

/** A function that takes the next bytes of a message. */
export function reader(bytes) {
  let at = 0;
  return (length = bytes.length - at) => {
    at += length;
    return Buffer.from(bytes.subarray(at - length, at));
  };
}

/** A transcript never changes: `append()` gives a longer one. */
export function transcript(protocol, fields = []) {
  const output = transcriptOn(turboshake128, `pqveil/1/${protocol}`, fields);
  return {
    append: (label, data) => transcript(protocol, [...fields, [label, data]]),
    output,
    digest: (label) => output(label)(32),
  };
}

/** The hash of trees, tapes and pads. */
export function indexed(label, salt, index, data, dkLen) {
  const input = Buffer.concat([Buffer.from(label), salt, toBytes(index, 8), data]);
  return Buffer.from(turboshake128(input, { D: 0x22, dkLen }));
}

/** A pure function that keeps its latest results, which nobody may change. Cheaters repeat most of an honest run. */
export function remembered(compute, limit = 1024) {
  const results = new Map();
  const spell = (value) => {
    if (Array.isArray(value)) return `[${value.map(spell)}]`;
    if (!(value instanceof Buffer)) return String(value);
    return (value.length > 32 ? createHash('sha256').update(value).digest() : value).toString('hex');
  };
  return (...args) => {
    const name = spell(args);
    if (!results.has(name)) results.set(name, compute(...args));
    if (results.size > limit) results.delete(results.keys().next().value);
    return results.get(name);
  };
}
