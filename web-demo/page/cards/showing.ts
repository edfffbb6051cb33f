// Showing the card at one of the sites' routes.
import type { ShowingQuestion, Wallet } from 'pqveil/wallet';
import type { Answer } from '../../shared/cards.ts';
import type { Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { answerOf } from '../http.ts';
import { type Asker, askConsent } from './consent-dialog.ts';
import { pinFirstKey } from './issuer-key.ts';
import { obstacleSentence } from './sentences.ts';

interface Showing extends Asker {
  /** Of the API. */
  path: string;
  /** The wallet takes the same bytes for a retry, and then uses no more of an allowance. */
  body: object;
  /** Runs if the attempt ends before the visitor agrees, so that the site cannot have acted. */
  abandon?(): void;
}

export async function showCard(
  wallet: Wallet,
  showing: Showing,
  { signal, forVisitor }: Wait,
): Promise<Answer> {
  let obstacle: ShowingQuestion['obstacle'];
  let hasAgreed = false;
  async function consent(question: ShowingQuestion): Promise<boolean> {
    obstacle = question.obstacle;
    const agrees = await forVisitor(askConsent(question, showing));
    hasAgreed ||= agrees;
    return agrees;
  }

  // A form that is cancelled redraws at once, without waiting for this task to end.
  const end = () => hasAgreed || showing.abandon?.();
  signal.addEventListener('abort', end);
  try {
    await pinFirstKey(wallet, signal);
    const headers = { 'Content-Type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify(showing.body), signal, consent };
    return await answerOf<Answer>(await wallet.cards.fetch(`/api/${showing.path}`, request));
  } catch (error) {
    end();
    throw obstacle ? new Problem(obstacleSentence(obstacle)) : error;
  }
}
