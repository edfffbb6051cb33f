// Fields that keep what was typed over a reload, and never cut it.
import { textProblem } from '../../shared/text.ts';
import { el, hint } from '../dom.ts';
import { Problem } from './problems.ts';
import { type Lifetime, saved } from './saved.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** Keeps a control's value under `name`, in step with the other tabs. Gives the way to change it from code. */
export function keepDraft(name: string, control: Control, lifetime?: Lifetime) {
  const property = control.type === 'checkbox' ? 'checked' : 'value';
  const draft = saved<string | boolean>(name, lifetime);
  const current = () => (control as HTMLInputElement)[property];
  const show = (value: string | boolean) => Object.assign(control, { [property]: value });

  const initial = current();
  show(draft.read() ?? initial);
  // A list may no longer have the option that was chosen.
  if (control instanceof HTMLSelectElement && control.selectedIndex < 0) show(initial);
  // An echo of the other tab's text could overwrite what is being typed there.
  const echo = new Event('input', { bubbles: true });
  control.addEventListener('input', (event) => event === echo || draft.write(current()));
  draft.follow(() => {
    const value = draft.read() ?? initial;
    if (value === current()) return;
    show(value);
    control.dispatchEvent(echo);
  });
  return (value: string | boolean): void => {
    show(value);
    draft.write(value);
  };
}

interface TextOptions {
  /** Where the draft is kept, such as `board/note`. */
  name: string;
  label: string;
  /** What a refusal calls the text, such as "note". */
  noun: string;
  /** In characters. A longer text is counted and refused, and never cut. */
  limit?: number;
  initial?: string;
  /** Makes a box of several lines, in which Shift+Enter starts a new one. */
  rows?: number;
  /** For a private text, which must neither outlive the tab nor reach a spelling service. */
  isPrivate?: boolean;
}

export function textField({ name, label, noun, limit, initial = '', rows, isPrivate }: TextOptions) {
  const properties = {
    value: initial,
    autocomplete: 'off',
    enterKeyHint: 'send',
    spellcheck: !isPrivate,
  } as const;
  const box = rows ? el('textarea', { ...properties, rows }) : el('input', properties);
  const write = keepDraft(name, box, isPrivate ? 'tab' : 'browser');
  const counter = hint();
  const excess = () => (limit === undefined ? 0 : [...box.value].length - limit);

  function count(): void {
    if (limit === undefined) return;
    const length = (limit + excess()).toLocaleString('en');
    const tooMany = excess() > 0 ? `, which is ${excess().toLocaleString('en')} too many` : '';
    counter.textContent = `${length} of ${limit.toLocaleString('en')} characters${tooMany}.`;
    box.ariaInvalid = String(excess() > 0);
  }

  count();
  box.addEventListener('input', count);
  return {
    box,
    element: el('div', { className: 'counted' }, el('label', {}, label, box), counter),
    /** Throws for a text that is blank or too long, before anything is spent on it. */
    read(): string {
      const problem = textProblem(noun, box.value, limit ?? Infinity);
      if (problem) throw new Problem(problem);
      return box.value;
    },
    /** Leaves the form's status as it is, so that a task can empty the box. */
    set(value: string): void {
      write(value);
      count();
    },
  };
}

/** A list whose choice survives a reload. `choices` has each value's text. */
export function choiceField<Value extends string>(
  name: string,
  label: string,
  choices: Record<Value, string>,
) {
  const options = Object.entries<string>(choices).map(([value, text]) => el('option', { value }, text));
  const list = el('select', {}, ...options);
  keepDraft(name, list);
  return { element: el('label', {}, label, list), read: () => list.value as Value };
}

/** A box for a key, a signature or a ciphertext, which spelling services and form history must not get hold of. */
export function encodedBox(rows: number): HTMLTextAreaElement {
  const quiet = { spellcheck: false, autocomplete: 'off', autocapitalize: 'none' } as const;
  return el('textarea', { ...quiet, className: 'encoded', rows, enterKeyHint: 'send' });
}
