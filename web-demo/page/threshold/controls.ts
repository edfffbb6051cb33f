import { el } from '../dom.js';
import { ask } from '../forms/dialog.js';
import '../forms/forms.css';
import { savedAccount } from './account.js';
import { formatCode } from './recovery-code.js';

/** A quick task may be over before the second half of a double click, which would then run it again. */
export function button(text: string, act: () => void): HTMLButtonElement {
  return el('button', { type: 'button', onclick: ({ detail }) => detail > 1 || act() }, text);
}

/** A field that Enter submits, and its buttons. */
export function form(field: HTMLElement, text: string, act: () => void, ...others: HTMLElement[]) {
  // The second half of a double click gives false, which cancels the submission.
  const onclick = ({ detail }: MouseEvent) => detail <= 1;
  const submit = el('button', { className: 'primary', onclick }, text);
  const actions = el('div', { className: 'actions' }, submit, ...others);
  function onsubmit(event: Event): void {
    event.preventDefault();
    act();
  }
  return el('form', { className: 'stack', onsubmit }, field, actions);
}

/** Asks before this browser's share is erased, if there is an account. */
export async function mayErase(title: string, loss: string, yes: string): Promise<boolean> {
  const account = savedAccount();
  if (!account) return true;
  const terms = [el('p', {}, `${loss} Without its recovery code, the present key is then lost for good.`)];
  if (account.code) terms.push(el('p', {}, `Save that code first: ${formatCode(account.code)}`));
  const leaving = new AbortController();
  const { signal } = leaving;
  addEventListener('hashchange', () => leaving.abort(), { signal });
  return ask({ title, terms, no: 'Cancel', yes, signal }).finally(() => leaving.abort());
}
