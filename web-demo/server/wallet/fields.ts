import type { IssuerPublicKey } from 'pqveil/blind';
import { textProblem } from '../../shared/text.ts';
import { MAX_TEXT_LENGTH } from '../../shared/wallet.ts';
import { type Body, malformed, textField } from '../body.ts';
import { Refusal } from '../refusal.ts';

/** Every request names the key that its wallet has pinned. The refusal offers no other in its place. */
export function checkExpectedKey(body: Body, publicKey: IssuerPublicKey): void {
  if (textField(body, 'keyId') !== publicKey.keyId)
    throw new Refusal(409, 'unknown-key', 'The server does not use the key that this request names.');
}

/** A note or a name. */
export function shortText(body: Body, name: string): string {
  const text = textField(body, name);
  const problem = textProblem(name, text, MAX_TEXT_LENGTH);
  if (problem) throw malformed(problem);
  return text;
}
