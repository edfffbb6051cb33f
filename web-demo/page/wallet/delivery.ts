import type { Outcome } from 'pqveil/wallet';
import { Refusal } from '../http.js';

const VERDICTS = ['already-spent', 'invalid-token', 'unknown-key', 'unknown-nonce'];

/** Tells the wallet how a token fared at a gate. Without the gate's own verdict, it stays there to be sent again. */
export async function confirming<Answer>(
  delivery: Promise<Answer>,
  confirm: (outcome: Outcome) => Promise<void>,
): Promise<Answer> {
  const answer = await delivery.catch(async (error) => {
    if (error instanceof Refusal && VERDICTS.includes(error.code)) await confirm('refused');
    throw error;
  });
  await confirm('accepted');
  return answer;
}
