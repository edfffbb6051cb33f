// The encrypted notes that this browser keeps.
import { el, hint, keepingFocus, listOr } from '../dom.ts';
import { formatTime } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { actions, button, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { saved } from '../forms/saved.ts';
import { copyText, saveFile } from '../forms/transfer.ts';

export interface KeptNote {
  account: string;
  encrypted: string;
  /** In milliseconds since 1970. */
  madeAt: number;
}

const store = saved<KeptNote[]>('password/notes');

/** Newest first. */
export const keptNotes = () => store.read() ?? [];

/** Says whether the note will survive a reload. */
export const keepNote = (note: KeptNote) => store.write([note, ...keptNotes()]);

export function notesView(onOpen: (note: KeptNote) => void) {
  const list = el('div', { tabIndex: -1 });
  const save = el('button', {}, 'Save them as a file');

  async function remove(note: KeptNote, { signal, forVisitor }: Wait): Promise<Outcome> {
    const terms = [el('p', {}, 'The server has no copy. Unless you have one, the note is lost for good.')];
    const question = { title: 'Delete this note?', terms, no: 'Keep it', yes: 'Delete it', signal };
    if (!(await forVisitor(ask(question)))) return ['plain', 'Nothing has changed.'];
    store.write(keptNotes().filter(({ encrypted }) => encrypted !== note.encrypted));
    return ['plain', 'The note is deleted.'];
  }

  function row(note: KeptNote): HTMLLIElement {
    const buttons = [
      button('Open', () => onOpen(note)),
      button('Copy', () => view.run(() => copyText(note.encrypted, 'encrypted note'))),
      button('Delete', () => view.run((wait) => remove(note, wait))),
    ];
    for (const each of buttons) each.id = `${each.textContent}-${note.madeAt}`;
    return el(
      'li',
      {},
      el('div', {}, 'For ', el('q', {}, note.account), hint(formatTime(note.madeAt))),
      actions(...buttons),
    );
  }

  function draw(): void {
    const notes = keptNotes();
    keepingFocus(list, () => list.replaceChildren(listOr('You have no notes yet.', notes.map(row))));
    save.hidden = notes.length === 0;
  }

  const view = panel({
    title: 'Your encrypted notes',
    controls: [
      hint('This browser keeps them. Each is useless without its password and the server.'),
      list,
      actions(save),
    ],
    async submit() {
      const entries = keptNotes().map(
        (note) => `${note.account}, ${formatTime(note.madeAt)}\n${note.encrypted}\n`,
      );
      saveFile('encrypted-notes.txt', entries.join('\n'));
      return ['plain', 'The notes are among your downloads, still encrypted.'];
    },
    redraw: draw,
  });

  draw();
  store.follow(draw);
  return { ...view, draw };
}
