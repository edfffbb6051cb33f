/** Reads a ring's file, of which the module holds only a piece and one unfinished line at a time. */
import type { LinkableInstance } from './module.ts';
import { takeSorted } from './ring-encoding.ts';

/** Room for the largest ring, with a comment of 100 characters on each line. */
export const MAX_FILE_LENGTH = 384 << 20;
/** A key and a line end. */
const LEAST_LINE_LENGTH = 87;
const PIECE_LENGTH = 128 << 10;

/** The encoding of the ring in a file. */
export function ringFromText(wasm: LinkableInstance, file: string): Uint8Array {
  wasm.call((exports) => exports.begin_members(true, Math.ceil(file.length / LEAST_LINE_LENGTH)));
  for (let start = 0; start < file.length; start += PIECE_LENGTH)
    wasm.call((exports) => exports.add_text(file.slice(start, start + PIECE_LENGTH)));
  return takeSorted(wasm);
}
