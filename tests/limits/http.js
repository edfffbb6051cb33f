import { PqveilError } from 'pqveil/oprf';
import { KiB } from './sizes.js';

/** Throws the error that a handler's refusal names. */
export async function outcomeOf(responding) {
  const response = await responding;
  if (!response.ok) throw new PqveilError((await response.json()).code, `The status is ${response.status}.`);
}

/** A body that does not announce its length. */
export function streamed(bytes, pieceLength = 16 * KiB) {
  let at = 0;
  const pull = (controller) => {
    if (at < bytes.length) controller.enqueue(bytes.subarray(at, at + pieceLength));
    else controller.close();
    at += pieceLength;
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}

export const post = (url, body, headers) =>
  new Request(url, { method: 'POST', body, headers, duplex: 'half' });
