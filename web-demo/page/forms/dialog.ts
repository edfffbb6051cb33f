// A question that the visitor answers before anything else happens.
import { el } from '../dom.ts';

interface Question {
  title: string;
  terms: HTMLElement[];
  /** The buttons' texts. Without `yes`, the dialog only tells. */
  no: string;
  yes?: string;
  signal: AbortSignal;
}

/** Says whether the visitor agreed. Escape declines. */
export function ask({ title, terms, no, yes, signal }: Question): Promise<boolean> {
  const id = crypto.randomUUID();
  const dialog = el('dialog', { className: 'card' });

  function button(text: string, answer: string, className = ''): HTMLElement {
    // The dialog may open under the pointer, between the two halves of a double click.
    const onclick = ({ detail }: MouseEvent) => detail > 1 || dialog.close(answer);
    return el('button', { className, onclick }, text);
  }

  dialog.setAttribute('aria-labelledby', `${id}-title`);
  dialog.setAttribute('aria-describedby', `${id}-terms`);
  dialog.append(
    // With the focus here, an Enter that is held down agrees to nothing.
    el('h2', { id: `${id}-title`, tabIndex: -1, autofocus: true }, title),
    el('div', { id: `${id}-terms`, className: 'stack' }, ...terms),
    el('div', { className: 'actions' }, button(no, 'no'), ...(yes ? [button(yes, 'yes', 'primary')] : [])),
  );

  return new Promise((resolve) => {
    signal.addEventListener('abort', () => dialog.close());
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
