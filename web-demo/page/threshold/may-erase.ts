import { el } from '../dom.ts';
import { ask } from '../forms/dialog.ts';
import type { Wait } from '../forms/panel.ts';
import { savedAccount } from './account.ts';
import { formatCode } from './recovery-code.ts';

/** Asks before this browser's share is erased, if there is an account. */
export async function mayErase(title: string, loss: string, yes: string, { signal, forVisitor }: Wait) {
  const account = savedAccount();
  if (!account) return true;
  const terms = [el('p', {}, `${loss} Without its recovery code, the present key is then lost for good.`)];
  if (account.code) terms.push(el('p', {}, `Save that code first: ${formatCode(account.code)}`));
  return forVisitor(ask({ title, terms, no: 'Keep it', yes, signal }));
}
