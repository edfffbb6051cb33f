/** Reads a ring's file, of which the module holds only a piece and one unfinished line at a time. */
import { MAX_INPUT_BYTES } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { LinkableInstance } from './module.ts';
import { takeSorted } from './ring-encoding.ts';

/** Room for the largest ring, with a comment of 100 characters on each line. */
export const MAX_FILE_LENGTH = 384 << 20;
const MAX_LINE_LENGTH = MAX_INPUT_BYTES;
/** A key and a line end. */
const LEAST_LINE_LENGTH = 87;
const PIECE_LENGTH = 128 << 10;

/** The pieces of a file, with every line end as `\n`, which is where the module can let go of a line. */
function* pieces(file: string): Generator<string> {
  for (let start = 0, end = 0; start < file.length; start = end) {
    end = start + PIECE_LENGTH;
    if (file.startsWith('\r\n', end - 1)) end++;
    yield file.slice(start, end).replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n');
  }
}

/** The error for the line that is unfinished after so many pieces. */
function lineTooLong(file: string, piecesRead: number): PqveilError {
  let [line, left] = [1, piecesRead];
  for (const piece of pieces(file)) {
    if (left-- === 0) break;
    line += piece.split('\n').length - 1;
  }
  return new PqveilError(
    'too-large',
    `At line ${line}: It is longer than the limit of ${MAX_LINE_LENGTH}. Put one key on each line.`,
  );
}

/** The encoding of the ring in a file. */
export function ringFromText(wasm: LinkableInstance, file: string): Uint8Array {
  wasm.call((exports) => exports.begin_members(true, Math.ceil(file.length / LEAST_LINE_LENGTH)));
  let [piecesRead, unfinished] = [0, 0];
  for (const piece of pieces(file)) {
    const lineEnd = piece.indexOf('\n');
    unfinished += lineEnd < 0 ? piece.length : lineEnd;
    if (unfinished > MAX_LINE_LENGTH) throw lineTooLong(file, piecesRead);
    if (lineEnd >= 0) unfinished = piece.length - 1 - piece.lastIndexOf('\n');
    wasm.call((exports) => exports.add_text(piece));
    piecesRead++;
  }
  return takeSorted(wasm);
}
