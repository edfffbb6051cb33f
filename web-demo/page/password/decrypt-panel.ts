import { el, hint } from '../dom.ts';
import { encodedBox, keepDraft } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { harden, loginFields, passwordSentences } from './harden.ts';
import { decryptNote, parseEncrypted } from './note.ts';
import { type KeptNote, keptNotes } from './notes-view.ts';

const OTHER_KEY =
  'The server’s key for this account is not the one pinned in the note, so your password was not used. ' +
  'Either the note is another account’s, or the server’s key has changed.';

export function decryptPanel(redraw: () => Promise<void>) {
  const login = loginFields('password/decrypt/account');
  const encrypted = encodedBox(3);
  const setEncrypted = keepDraft('password/decrypt/note', encrypted);
  const decrypted = el('textarea', { rows: 3, readOnly: true, spellcheck: false, autocomplete: 'off' });
  const result = el('label', { hidden: true }, 'Decrypted note', decrypted);

  function show(text: string | undefined): void {
    decrypted.value = text ?? '';
    result.hidden = text === undefined;
  }

  async function decrypt({ signal }: Wait): Promise<Outcome> {
    show(undefined);
    // Checked first, so that a bad paste costs no try.
    const parsed = await parseEncrypted(encrypted.value);
    if (!parsed) return ['bad', 'Encrypt a note first, or paste a whole encrypted note.'];
    const text = await decryptNote(await harden(login.read(), parsed.publicKey, signal), parsed.sealed);
    signal.throwIfAborted();
    show(text);
    return text === undefined
      ? ['bad', 'The note did not decrypt. The password is wrong, or the note was altered.']
      : ['good', 'The note is decrypted. The password never left this browser.'];
  }

  const view = panel({
    title: 'Decrypt a note',
    controls: [
      hint('Open one of your notes below, or paste one. Its key is made afresh, and never stored.'),
      el('label', {}, 'Encrypted note', encrypted),
      ...login.elements,
      actions(submitButton('Decrypt')),
    ],
    results: [result],
    submit: decrypt,
    redraw,
    withdraw: () => show(undefined),
    sentences: passwordSentences(OTHER_KEY),
  });

  function fill(note: KeptNote): void {
    setEncrypted(note.encrypted);
    login.account.set(note.account);
    view.clearStatus();
  }

  return {
    element: view.element,
    open(note: KeptNote): void {
      fill(note);
      login.password.focus();
    },
    /** Leaves alone a note that was pasted, since it may be the only copy. */
    suggest(note: KeptNote): void {
      const isKept = keptNotes().some((kept) => kept.encrypted === encrypted.value);
      if (isKept || encrypted.value.trim() === '') fill(note);
    },
  };
}
