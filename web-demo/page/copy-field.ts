import { el } from './dom.js';
import type { Outcome, Run } from './tasks.js';

/** A labelled box for a key or a signature, with a button that copies it. */
export function copyField(name: string, rows: number, run: Run) {
  // Spelling services and form history must not get hold of a key.
  const box = el('textarea', { className: 'encoded', rows, spellcheck: false, autocomplete: 'off' });
  const noun = name.toLowerCase();

  async function copy(): Promise<Outcome> {
    if (box.value === '') return ['bad', `There is no ${noun} to copy yet.`];
    try {
      await navigator.clipboard.writeText(box.value);
      return ['plain', `The ${noun} is on the clipboard.`];
    } catch {
      box.select();
      return ['warn', `The browser refused the clipboard. The ${noun} is selected for you to copy.`];
    }
  }

  const button = el('button', { ariaLabel: `Copy the ${noun}`, onclick: () => run(copy) }, 'Copy');
  return { box, element: el('div', { className: 'field' }, el('label', {}, name, box), button) };
}
