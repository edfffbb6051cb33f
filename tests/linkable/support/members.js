import { randomFillSync } from 'node:crypto';
import { LinkableRing, MemberKey } from 'pqveil/linkable';

export const [HEADER_BYTES, PREFIX_BYTES, MEMBER_BYTES] = [3, 7, 32];
const RING_HEADER = [1, 11, 124];
/** How many of a member's first bytes decide its place. */
const RANK_BYTES = 6;

export const memberKeys = (length) => Promise.all(Array.from({ length }, () => MemberKey.generate()));
export const ringOf = (keys) => LinkableRing.from(keys.map((key) => key.publicKey));

/** The encoding of a ring that has `key` at `position` among random members, made without sorting. */
export function ringBytesAround(key, size, position = size >> 1) {
  const member = Buffer.from(key.publicKey.toBytes().subarray(HEADER_BYTES));
  const rank = member.readUIntBE(0, RANK_BYTES);
  const step = Math.floor(Math.min(rank, 256 ** RANK_BYTES - rank) / size);
  const bytes = randomFillSync(Buffer.alloc(PREFIX_BYTES + size * MEMBER_BYTES));
  bytes.set(RING_HEADER);
  bytes.writeUInt32LE(size, HEADER_BYTES);
  for (let index = 0; index < size; index++)
    bytes.writeUIntBE(rank + (index - position) * step, PREFIX_BYTES + index * MEMBER_BYTES, RANK_BYTES);
  bytes.set(member, PREFIX_BYTES + position * MEMBER_BYTES);
  return bytes;
}

export const ringAround = (...place) => LinkableRing.fromBytes(ringBytesAround(...place));
