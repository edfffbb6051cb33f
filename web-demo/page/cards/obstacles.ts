import type { PqveilError } from 'pqveil/wallet';
import { ADULT_AGE, BIRTH, POSTS_A_DAY } from '../../shared/cards.js';
import { sentenceFor } from '../forms/problems.js';

/** Why the wallet cannot give what a site asks. */
export function obstacleSentence(obstacle: PqveilError): string {
  if (obstacle.code === 'rate-limited')
    return `You have used today’s ${POSTS_A_DAY} posts. You get ${POSTS_A_DAY} more at midnight UTC.`;
  if (obstacle.attribute === BIRTH) return `Your card says that you are under ${ADULT_AGE}.`;
  if (obstacle.attribute === 'expires') return 'Your card has expired. Renew it first.';
  return sentenceFor(obstacle);
}
