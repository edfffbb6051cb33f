// The hashes and encodings of docs/formats/threshold.md, in plain JavaScript.

import { secp256k1 } from '@noble/curves/secp256k1.js';
import { turboshake128, turboshake256 } from '@noble/hashes/sha3-addons.js';
import { transcriptOn } from '../../support/transcript.js';

export const { Point } = secp256k1;
export const N = Point.Fn.ORDER;
export const [SHARE, MESSAGE] = [22, 23].map((kind) => Buffer.of(2, kind, 108));
export const EXPORTED = Buffer.of(1, 24, 108);
export const DIMENSION = 768;
export const VECTOR_BYTES = 2 * DIMENSION;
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
export const bitsOf = (indices) => indices.reduce((bits, index) => bits | (1 << index), 0);

/** Σ factor·vector mod 4096, over pairs of the two. */
export function sumOf(...terms) {
  const sum = Buffer.alloc(VECTOR_BYTES);
  for (const [factor, vector] of terms)
    for (let at = 0; at < VECTOR_BYTES; at += 2) {
      const entry = sum[at] + 256 * sum[at + 1] + factor * (vector[at] + 256 * vector[at + 1]);
      sum[at] = entry;
      sum[at + 1] = (entry >> 8) & 15;
    }
  return sum;
}

export function littleEndian(number, length) {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntLE(number, 0, Math.min(length, 6));
  return bytes;
}

export const transcript = (name, ...fields) =>
  transcriptOn(turboshake256, `pqveil/1/threshold/${name}`, fields);
export const sample = (stream) => toNumber(stream(48)) % N;
const pairStream = (seed, id, fresh) =>
  transcript('pair', ['id', id], ['fresh', fresh], ['seed', seed])('scalars');
export const digestOf = (index, component) =>
  Buffer.from(transcript('component', ['index', [index]], ['component', component])('digest')(32));
export const challenges = (id, coin) =>
  transcript('check', ['id', id], ['coin', toScalars([coin])])('scalars');

/** The bytes that a pair, the lower index first, exchanged in the first round of these messages. */
export const freshOf = (sent, [a, b]) =>
  join(
    ...[`${[a, b]}`, `${[b, a]}`].map((way) =>
      sent.find(({ from, to }) => `${[from, to]}` === way).message.subarray(-32),
    ),
  );

const PRODUCTS = 1665;

/** The first random value after a derivation, from each pair's secrets: a check's coin, or a signature's nonce. */
export function firstAfterProducts(id, seeds, fresh) {
  const streams = seeds.map((seed, pair) => pairStream(seed, id, fresh[pair]));
  for (const stream of streams) stream(48 * 3 * PRODUCTS);
  return mod(streams.reduce((sum, stream) => sum + sample(stream), 0n));
}

export function seal(content) {
  const fields = Object.entries({ owner: [], content });
  return new Uint8Array(join(content, transcriptOn(turboshake128, 'pqveil/1/seal', fields)('checksum')(8)));
}

const OPERATIONS = ['setup', 'refresh', 'public-key', 'sign', 'export', 'rebuild', 'add', 'remove'];
const UNNAMED = '0'.repeat(64);

export const writeMembers = (members) =>
  join(
    [members.length],
    ...members.map(({ index, fingerprint = UNNAMED }) => join([index], Buffer.from(fingerprint, 'hex'))),
  );

/** Of a request or a change. */
export function requestDigest({ operation, users = [], digests = [], ...change }) {
  const fields = change.members
    ? Object.entries({
        'key id': Buffer.from(change.keyId, 'hex'),
        epoch: littleEndian(change.epoch, 4),
        members: writeMembers(change.members),
        newcomers: [bitsOf(change.newcomers ?? [])],
        trust: [Number(change.trustSurvivors ?? false)],
      })
    : users.map((user) => ['user', Buffer.from(user)]);
  const common = Object.entries({ operation: [OPERATIONS.indexOf(operation)], digests: join(...digests) });
  return transcript('request', ...common, ...fields)('digest')(32);
}

const readMembers = (take) =>
  times(take(1)[0], () => {
    const [[index], fingerprint] = [take(1), take(32).toString('hex')];
    return fingerprint === UNNAMED ? { index } : { index, fingerprint };
  });

/** Its `seeds` and `components` are by index. */
function readEpoch(take, party, format) {
  const name = take(68);
  const members = format === 1 ? times(3, (index) => ({ index })) : readMembers(take);
  const digest = format === 2 && take(1)[0] ? take(32) : undefined;
  const [seeds, components, others] = [[], [], members.filter(({ index }) => index !== party)];
  for (const [at, { index }] of others.entries()) {
    seeds[format === 1 ? (party + 2 - at) % 3 : index] = take(32);
    components[format === 1 ? (party + 1 + at) % 3 : index] = take(VECTOR_BYTES);
  }
  return {
    name,
    keyId: name.subarray(0, 32),
    number: name.readUInt32LE(32),
    members,
    digest,
    seeds,
    components,
  };
}

/** The `current` and `pending` epochs of a stored share of either format, and whom it has `served`. */
export function readShare(share) {
  if (!share) return {};
  const [format, , , party, flags] = share;
  let rest = Buffer.from(share.subarray(5));
  function take(length) {
    const bytes = rest.subarray(0, length);
    rest = rest.subarray(length);
    return bytes;
  }
  const [current, pending] = [1, 2].map((flag) =>
    flags & flag ? readEpoch(take, party, format) : undefined,
  );
  return { current, pending, served: format === 1 ? [] : readMembers(take) };
}

export function writeShare(party, { name, members, digest, seeds, components }, served = []) {
  const pairs = members.flatMap(({ index }) => (index === party ? [] : [seeds[index], components[index]]));
  const epoch = join(name, writeMembers(members), digest ? join([1], digest) : [0], ...pairs);
  return seal(join(SHARE, [party, 1], epoch, writeMembers(served)));
}
