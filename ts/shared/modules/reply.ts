import { PqveilError, type PqveilErrorCode } from '../checks/error.ts';
import { toHex } from './bytes.ts';

/** The frame that an export returns. `holds` exists only in its type, which follows from the Rust signature. */
export type Reply<T> = Uint8Array & { readonly holds: T };

const HEAD_BYTES = 5;

/** The value in a frame, which is wiped. Each array of bytes has a buffer of its own. A failure is thrown. */
export function decode<T>(frame: Reply<T>): T {
  const view = new DataView(frame.buffer, frame.byteOffset);
  let at = 0;
  const take = (length: number): Uint8Array => {
    at += length;
    return frame.subarray(at - length, at);
  };
  // In the order of `Tag`, in rust-core/wasm/src/reply.rs.
  const readers: ((number: number) => unknown)[] = [
    () => undefined,
    (flag) => flag === 1,
    (number) => number,
    (length) => take(length).slice(),
    (length) => new TextDecoder().decode(take(length)),
    (length) => toHex(take(length)),
    (length) => Array.from({ length }, next),
    (length) => Object.fromEntries(Array.from({ length }, () => [next(), next()])),
    () => {
      throw new PqveilError(next() as PqveilErrorCode, next() as string, { peer: next() as number });
    },
  ];
  function next(): unknown {
    const [tag, number] = [view.getUint8(at), view.getUint32(at + 1, true)];
    at += HEAD_BYTES;
    const read = readers[tag];
    if (read) return read(number);
    throw new PqveilError('internal', 'The WebAssembly module is from another release of pqveil.');
  }
  try {
    return next() as T;
  } finally {
    frame.fill(0);
  }
}
