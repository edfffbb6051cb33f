// The package's messages speak to programmers. These speak to a visitor.
import { PqveilError, type PqveilErrorCode } from 'pqveil/wallet';
import { NO_ANSWER, Refusal } from '../http.js';

const BUSY = 'The server is busy or out of order. Try again in a moment.';
const CLOCK = 'Your clock and the site’s disagree. Check this device’s date and time.';
const RELOAD = 'The wallet could not load its code. Check that the server runs, then reload the page.';

const SENTENCES: Partial<Record<PqveilErrorCode, string>> = {
  declined: 'You declined, so your card was not shown.',
  'no-credential': 'You have no card yet. Get one from the issuer first.',
  'untrusted-key': 'The issuer has a new key. Get or renew your card under “The issuer” first.',
  'wrong-holder':
    'The issuer gives each person’s card to one wallet, and another has this one. ' +
    'Use that browser, restore its backup under “Wallet”, or enter another person.',
  forbidden: 'The request was refused. Check your details, and this device’s date and time.',
  'wrong-epoch': CLOCK,
  expired: CLOCK,
  'storage-failed': 'This browser’s storage is full or blocked. Free some or allow it, then try again.',
  'network-error': NO_ANSWER,
  'read-failed': NO_ANSWER,
  'http-error': BUSY,
  'invalid-response': BUSY,
  'rate-limited': BUSY,
  unavailable: BUSY,
  busy: BUSY,
  'wasm-unsupported': 'This browser cannot run the wallet. Update it, or use another.',
  'worker-failed': RELOAD,
  'wasm-load-failed': RELOAD,
};

/** The demo's own refusals, whose messages are written for visitors. */
const OWN_CODES = ['signed-out', 'wrong-address', 'no-data', 'bad-poll', 'no-poll', 'full'];

export function sentenceFor(error: unknown): string {
  if (error instanceof Refusal) return OWN_CODES.includes(error.code) ? error.message : BUSY;
  if (error instanceof Error && error.message === NO_ANSWER) return NO_ANSWER;
  const sentence = error instanceof PqveilError && SENTENCES[error.code];
  if (sentence) return sentence;
  console.error(error);
  return 'Something went wrong. Try again, or reload the page.';
}
