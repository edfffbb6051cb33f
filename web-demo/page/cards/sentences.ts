// What goes wrong with a card, in a visitor's words.
import type { PqveilError } from 'pqveil/wallet';
import { ADULT_AGE, BIRTH, POSTS_A_DAY } from '../../shared/cards.ts';
import { type Sentences, sentenceFor } from '../forms/problems.ts';

export const sentences: Sentences = {
  declined: 'You declined, so your card was not shown.',
  'no-credential': 'You have no card yet. Get one from the issuer first.',
  'untrusted-key': 'The issuer has a new key. Get or renew your card under “The issuer” first.',
  'wrong-holder':
    'The issuer gives each person’s card to one wallet, and another has this one. ' +
    'Use that browser, restore its backup under “Wallet”, or enter another person.',
  forbidden: 'The request was refused. Check your details, and this device’s date and time.',
  'already-used': 'The site has had this showing before, and has no answer to it. Try again.',
};

/** Why the wallet cannot give what a site asks. */
export function obstacleSentence(obstacle: PqveilError): string {
  if (obstacle.code === 'rate-limited')
    return `You have used today’s ${POSTS_A_DAY} posts. You get ${POSTS_A_DAY} more at midnight UTC.`;
  if (obstacle.attribute === BIRTH) return `Your card says that you are under ${ADULT_AGE}.`;
  if (obstacle.attribute === 'expires') return 'Your card has expired. Renew it first.';
  return sentenceFor(obstacle, sentences);
}
