// Mutators that mend the checksums of docs/formats.md, so that the damage reaches the code behind them.
import { turboshake128, turboshake256 } from '@noble/hashes/sha3-addons.js';
import { transcriptOn } from '../support/transcript.js';
import { join, mutateBytes, mutateText } from './mutations.js';

export const seal = (content, owner = []) =>
  join(
    content,
    transcriptOn(turboshake128, 'pqveil/1/seal', Object.entries({ owner, content }))('checksum')(8),
  );

/** What a blind key's stored states are sealed to. */
export function ownerOf(publicKey) {
  const level = /mayo([35])/.exec(publicKey.scheme)?.[1] ?? 1;
  const fields = [['key', publicKey.toBytes()]];
  const digest = transcriptOn(level === 1 ? turboshake128 : turboshake256, 'pqveil/1/blind/key', fields);
  return digest('digest')({ 1: 32, 3: 48, 5: 64 }[level]);
}

export function sealedMutator(owner) {
  const contentOf = (bytes) => bytes.subarray(0, -8);
  return (random, sample, samples) => {
    if (!Buffer.from(seal(contentOf(sample), owner)).equals(sample)) throw new Error('The seal has changed.');
    if (random.oneIn(5)) return mutateBytes(random, sample, samples);
    return seal(mutateBytes(random, contentOf(sample), samples.map(contentOf)), owner);
  };
}

/** A key's text, from all that comes before its checksum. */
export function withChecksum(body) {
  const checksum = transcriptOn(turboshake128, 'pqveil/1/text', [['text', Buffer.from(body)]])('checksum')(6);
  return body + checksum.toString('base64url');
}

const bytesIn = (text) => Buffer.from(text.split(':')[3], 'base64url');

/** Alters a key's text, its text under a new checksum, or with `mutate` the bytes inside it. */
export const textFormMutator = (mutate) => (random, sample, samples) => {
  const body = sample.slice(0, -8);
  if (withChecksum(body) !== sample) throw new Error("The text's checksum has changed.");
  if (random.oneIn(3)) return mutateText(random, sample, samples);
  if (random.oneIn(2)) return withChecksum(mutateText(random, body, samples));
  const bytes = Buffer.from(mutate(random, bytesIn(sample), samples.map(bytesIn)));
  return withChecksum(`${sample.split(':', 3).join(':')}:${bytes.toString('base64url')}:`);
};

/** A text without what readers of keys ignore. */
export const bare = (text) => text.replace(/[\p{White_Space}"'\u200b-\u200f\u2060\ufeff]/gu, '');
