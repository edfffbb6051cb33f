// The drafts that requests leave for their showings, which no public call reveals.
import { findDraft, keepDraft } from '../../../dist/blind/core.js';
import { ownerOf } from '../../fuzz/checksums.js';
import { stream } from '../../support/transcript.js';

/** The seed in a stored state. */
export const seedIn = (stored) => stored.subarray(11, 43);

/** The very bytes that are kept for a level-1 credential with this seed, or none. */
export const draftOf = (publicKey, seed) =>
  findDraft(stream('pqveil/2/blind/draft', { key: ownerOf(publicKey), seed }, 'name')(32));

/** One that is too large pushes out the others, and then itself. */
export const dropAllDrafts = () => keepDraft(new Uint8Array(32), new Uint8Array(3 << 20));
