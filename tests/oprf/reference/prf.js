// Keys of the `gold` mode, and its PRF.
import { createHash } from 'node:crypto';
import { join, toBytes, transcript } from './bytes.js';
import { elements, encode, G, power } from './field.js';
import { header, KIND } from './framing.js';

export const POINTS = elements(transcript('oprf/gold/points').output('points'), 7);

/** The digest of some numbers' g-th powers. For the seven k + ℓ, or their masked forms, it is the public key. */
export const digestOfPowers = (bases) =>
  transcript('oprf/gold/key')
    .append('values', encode(bases.map((base) => power(base, G))))
    .digest('digest');

export const encodePublicKey = (pk) => join(header(KIND.publicKey), pk);

export function hashInput(pk, context, input) {
  const fields = Object.entries({ mode: 'gold', key: pk, context, input });
  const hash = transcript(
    'oprf/input',
    fields.map(([label, data]) => [label, Buffer.from(data)]),
  );
  return elements(hash.output('hash'), 1)[0];
}

export function outputOf(pk, context, input, y) {
  const fields = ['pqveil/1/oprf/output', 'gold', pk, context, input, encode(y)].map((field) =>
    Buffer.from(field),
  );
  const framed = join(fields.map((field) => [toBytes(field.length, 8), field]));
  return createHash('shake256', { outputLength: 32 }).update(framed).digest();
}

/** The key with this 32-byte seed. */
export function keyOf(seed) {
  const secret = transcript('oprf/key').append('header', header(KIND.key)).append('seed', seed);
  const [k] = elements(secret.output('key'), 1);
  const pk = digestOfPowers(POINTS.map((point) => k + point));
  const content = join(header(KIND.key), seed);
  const seal = transcript('seal').append('owner', []).append('content', content).output('checksum')(8);
  return {
    k,
    pk,
    bytes: join(content, seal),
    derive: (account) => keyOf(secret.append('account', Buffer.from(account)).output('seed')(32)),
    evaluate: (context, input) => outputOf(pk, context, input, power(k + hashInput(pk, context, input), G)),
    coins: (digest, randomness) =>
      secret.append('request', digest).append('randomness', randomness).output('coins'),
  };
}
