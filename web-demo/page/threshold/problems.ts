// The package's messages speak to programmers. These speak to a visitor.
import { PqveilError, type PqveilErrorCode } from 'pqveil/threshold';
import { sentenceFor as commonSentenceFor } from '../forms/problems.js';
import { Refusal } from '../http.js';
import { NoShare } from './account.js';

export const NO_SHARE = 'This browser has no share. Enter your recovery code, or make a new account.';
const OUT_OF_STEP =
  'The shares no longer fit together. Enter your recovery code. If a server has lost its share, make a new account.';
const SERVER_LOST = 'A server has lost its share or its identity. Make a new account.';

const SENTENCES: Partial<Record<PqveilErrorCode, string>> = {
  forbidden:
    'The servers no longer accept this browser’s share, because the recovery code has been used. Enter it to get a new share.',
  'wrong-epoch': OUT_OF_STEP,
  'not-set-up': SERVER_LOST,
  'wrong-key': SERVER_LOST,
  'wrong-membership': SERVER_LOST,
  'wasm-unsupported': 'This browser cannot run its party. Update it, or use another.',
  'wasm-load-failed': 'The page could not load its code. Check that the server runs, then reload the page.',
};

/** `refusal` says what it means if the servers refuse this very task. */
export function sentenceFor(error: unknown, refusal?: string): string {
  if (error instanceof NoShare) return NO_SHARE;
  if (error instanceof Refusal && error.status === 503) return error.message;
  if (!(error instanceof PqveilError)) return commonSentenceFor(error);
  const { code, peer } = error;
  if (code === 'forbidden' && refusal) return refusal;
  if (code === 'peer-unavailable')
    return `${peer ? `Party ${peer}` : 'A party'} did not answer. Start the servers if one is down, then try again.`;
  if (code === 'storage-failed' && peer) return `Party ${peer} cannot use its disk. Try again later.`;
  return SENTENCES[code] ?? commonSentenceFor(error);
}
