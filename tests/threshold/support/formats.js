// The hashes and encodings of docs/formats/threshold.md, in plain JavaScript.

import { secp256k1 } from '@noble/curves/secp256k1.js';
import { turboshake128, turboshake256 } from '@noble/hashes/sha3-addons.js';
import { transcriptOn } from '../../support/transcript.js';

export const { Point } = secp256k1;
export const N = Point.Fn.ORDER;
export const [SHARE, MESSAGE, EXPORTED] = [22, 23, 24].map((kind) => Buffer.of(1, kind, 108));
export const DIMENSION = 768;
export const NO_NAME = Buffer.alloc(68);

export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
export const chunks = (bytes, size) =>
  times(bytes.length / size, (i) => bytes.subarray(i * size, (i + 1) * size));
export const mod = (number) => ((number % N) + N) % N;
export const toNumber = (bytes) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`);
export const toScalars = (numbers) =>
  Buffer.from(numbers.map((number) => number.toString(16).padStart(64, '0')).join(''), 'hex');
export const toEntries = (bytes) => times(bytes.length / 2, (i) => bytes.readUInt16LE(2 * i) % 4096);
export const fromEntries = (entries) => Buffer.from(entries.flatMap((entry) => [entry & 255, entry >> 8]));

export function littleEndian(number, length) {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntLE(number, 0, Math.min(length, 6));
  return bytes;
}

export const transcript = (name, ...fields) =>
  transcriptOn(turboshake256, `pqveil/1/threshold/${name}`, fields);
export const sample = (stream) => toNumber(stream(48)) % N;
export const pairStream = (seed, id) => transcript('random', ['seed', seed], ['id', id])('scalars');
export const challenges = (id, coin) =>
  transcript('check', ['id', id], ['coin', toScalars([coin])])('scalars');

export function seal(content) {
  const fields = Object.entries({ owner: [], content });
  return new Uint8Array(join(content, transcriptOn(turboshake128, 'pqveil/1/seal', fields)('checksum')(8)));
}

export function requestDigest({ operation, users = [], digests = [] }) {
  const number = ['setup', 'refresh', 'public-key', 'sign', 'export'].indexOf(operation);
  const fields = users.map((user) => ['user', Buffer.from(user)]);
  return transcript('request', ['operation', [number]], ['digests', join(...digests)], ...fields)('digest')(
    32,
  );
}

function readEpoch(bytes) {
  const pairs = chunks(bytes.subarray(68), 32 + 2 * DIMENSION);
  return {
    name: bytes.subarray(0, 68),
    keyId: bytes.subarray(0, 32),
    number: bytes.readUInt32LE(32),
    seeds: pairs.map((pair) => pair.subarray(0, 32)),
    components: pairs.map((pair) => toEntries(pair.subarray(32))),
  };
}

/** The `current` and `pending` epochs of a stored share. */
export function readShare(share) {
  if (!share) return {};
  const epochs = chunks(Buffer.from(share.subarray(5, -8)), 68 + 2 * (32 + 2 * DIMENSION)).map(readEpoch);
  return { current: share[4] & 1 ? epochs[0] : undefined, pending: share[4] & 2 ? epochs.at(-1) : undefined };
}

export function writeShare(party, { name, seeds, components }) {
  const pairs = [0, 1].flatMap((pair) => [seeds[pair], fromEntries(components[pair])]);
  return seal(join(SHARE, [party, 1], name, ...pairs));
}
