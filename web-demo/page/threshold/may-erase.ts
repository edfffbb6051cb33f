import { el } from '../dom.js';
import { ask } from '../forms/dialog.js';
import type { Wait } from '../forms/panel.js';
import { savedAccount } from './account.js';
import { formatCode } from './recovery-code.js';

/** Asks before this browser's share is erased, if there is an account. */
export async function mayErase(title: string, loss: string, yes: string, { signal, forVisitor }: Wait) {
  const account = savedAccount();
  if (!account) return true;
  const terms = [el('p', {}, `${loss} Without its recovery code, the present key is then lost for good.`)];
  if (account.code) terms.push(el('p', {}, `Save that code first: ${formatCode(account.code)}`));
  return forVisitor(ask({ title, terms, no: 'Keep it', yes, signal }));
}
