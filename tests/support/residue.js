// Finds what an action left in WebAssembly memory, without knowing what to look for.

import { memories } from './memory.js';

/** The allocator has two bitmaps and a counter, which may hold any value. */
export const ALLOCATOR_WORDS = 3;
const PAGE_BYTES = 1 << 16;

/** Each memory's pages, as the last call saw them. */
const seen = [];

/**
 * The addresses of the 32-bit words that have changed since the last call, and are too large to be an address or a
 * length. Nearly every word of a secret is, whether it is packed, unpacked or a mask.
 */
export function newResidue() {
  const found = [];
  for (const [module, { buffer }] of memories.entries()) {
    seen[module] ??= [];
    for (let start = 0; start < buffer.byteLength; start += PAGE_BYTES) {
      seen[module][start / PAGE_BYTES] ??= Buffer.alloc(PAGE_BYTES);
      const [before, after] = [seen[module][start / PAGE_BYTES], Buffer.from(buffer, start, PAGE_BYTES)];
      if (before.equals(after)) continue;
      const [old, words] = [before, after].map(
        (page) => new Uint32Array(page.buffer, page.byteOffset, PAGE_BYTES / 4),
      );
      const largest = buffer.byteLength;
      for (let index = 0; index < words.length; index++) {
        if (words[index] > largest && words[index] !== old[index]) found.push(start + 4 * index);
      }
      after.copy(before);
    }
  }
  return found;
}
