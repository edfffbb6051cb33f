/**
 * A ring's encoding, which enters and leaves the module in pieces, since the module's memory never shrinks. The module
 * follows one series of calls at a time, so nothing here may wait, or run a caller's code, in the middle of one.
 */
import { concat } from '../shared/modules/bytes.ts';
import type { LinkableInstance } from './module.ts';

export const MAX_MEMBERS = 2 ** 21;
const MEMBER_BYTES = 32;
/** The header and the size, which the sorted members follow. */
const PREFIX_BYTES = 7;
export const MAX_RING_BYTES = PREFIX_BYTES + MAX_MEMBERS * MEMBER_BYTES;
/** A multiple of 64, as `extend_ring` needs. */
const PIECE_MEMBERS = 4096;
const PIECE_BYTES = PIECE_MEMBERS * MEMBER_BYTES;
/** A public key is this header and a member. */
const KEY_HEADER = [1, 9, 124];

/** Views of the members in an encoding, `length` bytes at a time. */
function* pieces(ring: Uint8Array, length = PIECE_BYTES): Generator<Uint8Array> {
  for (let start = PREFIX_BYTES; start < ring.length; start += length)
    yield ring.subarray(start, start + length);
}

/** Checks an encoding, keeps its ring under `handle`, and gives its size. */
export function prepare(wasm: LinkableInstance, handle: number, ring: Uint8Array): number {
  // More than the prefix, so that the module can tell what other bytes are.
  const size = wasm.call((exports) => exports.begin_ring(ring.subarray(0, 64), ring.length));
  for (const piece of pieces(ring)) wasm.call((exports) => exports.extend_ring(piece));
  wasm.call((exports) => exports.finish_ring(handle));
  return size;
}

/** The SHA-256 of an encoding. */
export function ringId(wasm: LinkableInstance, ring: Uint8Array): string {
  wasm.call((exports) => exports.hash_ring(ring.subarray(0, PREFIX_BYTES), true, false));
  for (const piece of pieces(ring)) wasm.call((exports) => exports.hash_ring(piece, false, false));
  return wasm.call((exports) => exports.hash_ring(new Uint8Array(), false, true)) as string;
}

export function ringToText(wasm: LinkableInstance, ring: Uint8Array): string {
  return Array.from(pieces(ring), (piece) => wasm.call((exports) => exports.members_to_text(piece))).join('');
}

/** The encoding of each member's public key. */
export function* publicKeys(ring: Uint8Array): Generator<Uint8Array> {
  for (const member of pieces(ring, MEMBER_BYTES)) yield concat([KEY_HEADER, member]);
}

/** Public keys' encodings, joined a few thousand at a time. */
export function inBatches(keys: Iterable<Uint8Array>): Uint8Array[] {
  const batches: Uint8Array[] = [];
  const batch: Uint8Array[] = [];
  for (const key of keys) {
    if (batch.push(key) === PIECE_MEMBERS) batches.push(concat(batch.splice(0)));
  }
  return [...batches, concat(batch)];
}

/** The encoding of the ring of the keys that {@link inBatches} gave. */
export function ringFromKeys(wasm: LinkableInstance, batches: readonly Uint8Array[]): Uint8Array {
  const size = batches.reduce((sum, batch) => sum + batch.length, 0) / (KEY_HEADER.length + MEMBER_BYTES);
  wasm.call((exports) => exports.begin_members(false, size));
  for (const batch of batches) wasm.call((exports) => exports.add_keys(batch));
  return takeSorted(wasm);
}

/** Ends a series that `begin_members` began, and gives the encoding of its ring. */
export function takeSorted(wasm: LinkableInstance): Uint8Array {
  const prefix = wasm.call((exports) => exports.sort_members());
  const size = new DataView(prefix.buffer).getUint32(PREFIX_BYTES - 4, true);
  const ring = new Uint8Array(PREFIX_BYTES + size * MEMBER_BYTES);
  ring.set(prefix);
  for (let start = 0; start < size; start += PIECE_MEMBERS) {
    const piece = wasm.call((exports) => exports.take_members(start, PIECE_MEMBERS));
    ring.set(piece, PREFIX_BYTES + start * MEMBER_BYTES);
  }
  return ring;
}
