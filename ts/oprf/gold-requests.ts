/** What a handler can tell of a `gold` request before it answers. */
import { PqveilError } from '../shared/checks/error.ts';
import type { OprfKey } from './key.ts';
import { PUBLIC_KEY_BYTES, REQUEST_HEAD_BYTES } from './messages.ts';

const REQUESTS_IN_A_BATCH = 3;

/** Upper bounds on `stateBytes`: a session's own, and what a batch adds to it. */
const [SESSION_BYTES, BATCH_BYTES, INPUT_BYTES] = [32 << 10, 32 << 10, 3264];

/** Room for one session with a full batch, so that no request is put off for ever. */
export const MIN_STATE_BYTES = 1 << 20;

/** Whether it goes on with a batch, whose first request paid for it and took its room. */
export function continuesBatch({ mode }: OprfKey, number: number): boolean {
  return mode === 'gold' && number % REQUESTS_IN_A_BATCH !== 0;
}

/** The most state that answering an opening, or a batch's first request, adds. */
export function stateToAdd(isOpening: boolean, count: number): number {
  return isOpening ? SESSION_BYTES : BATCH_BYTES + count * INPUT_BYTES;
}

/** `accept()` checks this too, but only after the client has been charged. */
export function checkNamesKey(opening: Uint8Array, { publicKey }: OprfKey): void {
  const own = publicKey.toBytes().subarray(-PUBLIC_KEY_BYTES);
  if (own.every((byte, index) => byte === opening[REQUEST_HEAD_BYTES + index])) return;
  throw new PqveilError(
    'wrong-key',
    "The client's publicKey is not that of the server's key. Check the pinned key; a derived key has its own.",
  );
}
