/** Reads a ring's file, of which the module holds only a piece and one unfinished line at a time. */
import { PqveilError } from '../shared/checks/error.ts';
import type { LinkableInstance } from './module.ts';
import { MAX_MEMBERS, takeSorted } from './ring-encoding.ts';

/** Room for the largest ring, with a comment of 100 characters on each line. */
export const MAX_FILE_LENGTH = 384 << 20;
/** A key and a line end. */
const LEAST_LINE_LENGTH = 87;
const PIECE_LENGTH = 128 << 10;

/** Counting the lines that start like a key is far quicker than reading them. The module counts any others. */
function checkKeyCount(file: string): void {
  if (file.length < MAX_MEMBERS * LEAST_LINE_LENGTH) return;
  const keyStart = /^pqveil:/gm;
  for (let keys = 1; keyStart.test(file); keys++) {
    if (keys <= MAX_MEMBERS) continue;
    const message = `The ring has more than ${MAX_MEMBERS} members, the limit. Use a smaller one.`;
    throw new PqveilError('too-large', message);
  }
}

/** The encoding of the ring in a file. */
export function ringFromText(wasm: LinkableInstance, file: string): Uint8Array {
  checkKeyCount(file);
  wasm.call((exports) => exports.begin_members(true, Math.ceil(file.length / LEAST_LINE_LENGTH)));
  for (let start = 0; start < file.length; start += PIECE_LENGTH)
    wasm.call((exports) => exports.add_text(file.slice(start, start + PIECE_LENGTH)));
  return takeSorted(wasm);
}
