// Typed text, or a file that takes its place. The text is still there when the file is put away.
import { el } from '../dom.ts';
import { button } from './panel.ts';
import { acceptDrops, fileField } from './transfer.ts';

export function textOrFile(label: string, box: HTMLTextAreaElement, fileLabel: string) {
  const typed = el('label', {}, label, box);
  const picker = fileField(fileLabel, draw);
  const back = button('Use text instead', () => {
    use(undefined);
    box.focus();
  });
  const element = el('div', { className: 'stack' }, typed, picker.element);

  function draw(): void {
    typed.hidden = picker.file() !== undefined;
    back.hidden = !typed.hidden;
  }

  function use(file: File | undefined): void {
    picker.choose(file);
    draw();
    element.dispatchEvent(new Event('input', { bubbles: true }));
  }

  picker.element.append(back);
  acceptDrops(typed, use);
  draw();
  return { element, use, read: (): File | string => picker.file() ?? box.value };
}
