// Getting things into and out of the page: files and the clipboard.
import { el } from '../dom.ts';
import { formatBytes } from '../format.ts';
import type { Outcome } from './panel.ts';

/**
 * A browser reports no change when the same file is chosen again, though it may have been edited.
 * So this field empties its input after each choice, and names the file itself.
 */
export function fileField(label: string, onChoose: (file: File) => void = () => {}) {
  const input = el('input', { type: 'file' });
  const name = el('small');
  const element = el('div', { className: 'drop' }, el('label', {}, label, input), name);
  let chosen: File | undefined;

  function choose(file: File | undefined): void {
    chosen = file;
    input.value = '';
    name.textContent = file ? `${file.name}, ${formatBytes(file.size)}` : '';
    if (!file) return;
    element.dispatchEvent(new Event('input', { bubbles: true }));
    onChoose(file);
  }

  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => choose(input.files?.[0] ?? chosen);
  acceptDrops(element, choose);
  return { element, input, choose, file: () => chosen, clear: () => choose(undefined) };
}

/** Dragged text is left to the browser, which puts it in a box. */
export function acceptDrops(target: HTMLElement, onDrop: (file: File) => void): void {
  target.ondragover = (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  };
  target.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onDrop(file);
  };
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  el('a', { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text: string, noun: string): Promise<Outcome> {
  if (text === '') return ['bad', `There is no ${noun} to copy yet.`];
  try {
    await navigator.clipboard.writeText(text);
    return ['plain', `The ${noun} is on the clipboard.`];
  } catch {
    return ['warn', 'The browser refused the clipboard.'];
  }
}

/** Selects the box's text if the browser refuses the clipboard. */
export async function copyFrom(box: HTMLInputElement | HTMLTextAreaElement, noun: string): Promise<Outcome> {
  const [tone, text] = await copyText(box.value, noun);
  if (tone !== 'warn') return [tone, text];
  box.select();
  return [tone, `${text} The ${noun} is selected for you to copy.`];
}
