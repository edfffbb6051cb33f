// The benchmark runs these in a browser too.
import { LinkableRing, MemberKey } from 'pqveil/linkable';

export const [HEADER_BYTES, PREFIX_BYTES, MEMBER_BYTES] = [3, 7, 32];
const RING_HEADER = [1, 11, 124];
/** How many of a member's first bytes decide its place. */
const RANK_BYTES = 6;
const MOST_RANDOM_BYTES = 1 << 16;

export const memberKeys = (length) => Promise.all(Array.from({ length }, () => MemberKey.generate()));
export const ringOf = (keys) => LinkableRing.from(keys.map((key) => key.publicKey));

/** The encoding of a ring that has `key` at `position` among random members, made without sorting. */
export function ringBytesAround(key, size, position = size >> 1) {
  const member = key.publicKey.toBytes().subarray(HEADER_BYTES);
  const rank = member.subarray(0, RANK_BYTES).reduce((sum, byte) => 256 * sum + byte);
  const step = Math.floor(Math.min(rank, 256 ** RANK_BYTES - rank) / size);
  const bytes = new Uint8Array(PREFIX_BYTES + size * MEMBER_BYTES);
  for (let start = 0; start < bytes.length; start += MOST_RANDOM_BYTES)
    crypto.getRandomValues(bytes.subarray(start, start + MOST_RANDOM_BYTES));
  const view = new DataView(bytes.buffer);
  bytes.set(RING_HEADER);
  view.setUint32(HEADER_BYTES, size, true);
  for (let index = 0; index < size; index++) {
    const [at, itsRank] = [PREFIX_BYTES + index * MEMBER_BYTES, rank + (index - position) * step];
    view.setUint16(at, itsRank / 2 ** 32);
    view.setUint32(at + 2, itsRank);
  }
  bytes.set(member, PREFIX_BYTES + position * MEMBER_BYTES);
  return bytes;
}

export const ringAround = (...place) => LinkableRing.fromBytes(ringBytesAround(...place));
