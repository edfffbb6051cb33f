// Getting things into and out of the page: files and the clipboard.
import { el } from '../dom.js';
import { formatBytes } from '../format.js';
import type { Outcome } from './panel.js';

/**
 * A browser reports no change when the same file is chosen again, though it may have been edited.
 * So this field empties its input after each choice, and names the file itself.
 */
export function fileField(label: string, onChoose: (file: File) => void = () => {}) {
  const input = el('input', { type: 'file' });
  const name = el('small', {}, 'No file is chosen.');
  const element = el('div', { className: 'drop' }, el('label', {}, label, input), name);
  let chosen: File | undefined;

  function choose(file: File | undefined): void {
    chosen = file;
    input.value = '';
    name.textContent = file ? `${file.name}, ${formatBytes(file.size)}` : 'No file is chosen.';
    if (!file) return;
    element.dispatchEvent(new Event('input', { bubbles: true }));
    onChoose(file);
  }

  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => choose(input.files?.[0] ?? chosen);
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) choose(file);
  };
  return { element, input, file: () => chosen, clear: () => choose(undefined) };
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  el('a', { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyFrom(box: HTMLInputElement | HTMLTextAreaElement, noun: string): Promise<Outcome> {
  if (box.value === '') return ['bad', `There is no ${noun} to copy yet.`];
  try {
    await navigator.clipboard.writeText(box.value);
    return ['plain', `The ${noun} is on the clipboard.`];
  } catch {
    box.select();
    return ['warn', `The browser refused the clipboard. The ${noun} is selected for you to copy.`];
  }
}
