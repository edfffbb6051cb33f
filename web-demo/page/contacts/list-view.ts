// The box that holds the list, and a file picker that fills it.
import { MAX_CONTACTS } from '../../shared/oprf.js';
import { card, el, hint } from '../dom.js';
import type { Outcome, Run } from '../tasks.js';

/** Exported vCards carry photos, so a short list can be a large file. */
const MAX_FILE_MEGABYTES = 5;

const EXAMPLE = [
  'Help desk <Support@example.com>',
  'billing@example.com; sales@example.com',
  'member1@example.com, member2@example.com',
].join('\n');

const FORMS =
  `Up to ${MAX_CONTACTS} different email addresses: pasted, or a CSV or vCard export. The server has ` +
  'billing, press, support and the even numbers from member2 to member400, all at example.com.';

/** Unlike `file.text()`, this also decodes the UTF-16 that spreadsheets export. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function listView(run: Run, ...controls: HTMLElement[]) {
  // Spelling services and form history must not get hold of the list.
  const box = el('textarea', { rows: 7, value: EXAMPLE, spellcheck: false, autocomplete: 'off' });
  const picker = el('input', { type: 'file', onchange: choose });

  function choose(): void {
    const file = picker.files?.[0];
    // Otherwise the same file, once corrected, could not be chosen again.
    picker.value = '';
    if (file) run(() => load(file));
  }

  async function load(file: File): Promise<Outcome> {
    if (file.size > MAX_FILE_MEGABYTES * 1e6) {
      return ['bad', `The file is past the limit of ${MAX_FILE_MEGABYTES} MB. Export fewer contacts.`];
    }
    const text = await readText(file);
    if (text.includes('\0')) return ['bad', 'The file is not text. Export it as CSV or vCard, in UTF-8.'];
    box.value = text;
    box.dispatchEvent(new Event('input'));
    return ['plain', `${file.name} is in the box, ready to check.`];
  }

  const element = card(
    'Your contacts',
    hint(FORMS),
    el('label', {}, 'Contact list', box),
    el('label', { className: 'drop' }, `Or choose a file of up to ${MAX_FILE_MEGABYTES} MB`, picker),
    ...controls,
  );
  return { element, box };
}
