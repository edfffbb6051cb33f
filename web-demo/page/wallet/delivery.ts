import type { Outcome } from 'pqveil/wallet';
import { Refusal } from '../http.js';

/** Tells the wallet how a token fared. With no answer, or a server's fault, it stays there to be sent again. */
export async function confirming<Answer>(
  delivery: Promise<Answer>,
  confirm: (outcome: Outcome) => Promise<void>,
): Promise<Answer> {
  const answer = await delivery.catch(async (error) => {
    if (error instanceof Refusal && error.status < 500) await confirm('refused');
    throw error;
  });
  await confirm('accepted');
  return answer;
}
