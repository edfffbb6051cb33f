// What to sign or verify: typed text, or a file that takes its place.
import { card, el, hint } from '../dom.js';
import { formatBytes } from '../format.js';

export function messageView(onFileChange: () => void) {
  let file: File | undefined;
  const text = el('textarea', { rows: 3, value: 'I wrote this.' });
  const typed = el('label', {}, 'Message', text);
  const picker = el('input', { type: 'file', onchange: () => choose(picker.files?.[0]) });
  const chosen = el('div', { className: 'field' });

  function useText(): void {
    picker.value = '';
    choose(undefined);
    text.focus();
  }

  function choose(next: File | undefined): void {
    file = next;
    typed.hidden = file !== undefined;
    chosen.replaceChildren();
    if (file) {
      const summary = el('p', {}, el('q', {}, file.name), `, ${formatBytes(file.size)}`);
      chosen.append(summary, el('button', { onclick: useText }, 'Use text instead'));
    }
    onFileChange();
  }

  const element = card(
    'What to sign or verify',
    typed,
    chosen,
    el('label', { className: 'drop' }, 'Or drop a file here, or choose one', picker),
    hint('A file is read piece by piece, so it can be of any size. It never leaves your browser.'),
  );

  // Dragged text is left to the browser, which puts it in the box.
  element.ondragover = (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  };
  element.ondrop = (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    const justOne = new DataTransfer();
    justOne.items.add(dropped);
    picker.files = justOne.files;
    choose(dropped);
  };

  return { element, source: (): File | string => file ?? text.value };
}
