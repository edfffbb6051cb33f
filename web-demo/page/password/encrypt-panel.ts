import { el, hint } from '../dom.ts';
import { textField } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { pinView } from '../oprf/pin.ts';
import { harden, loginFields, passwordBox, passwordSentences, queryFor, RATE } from './harden.ts';
import { encryptNote } from './note.ts';
import { type KeptNote, keepNote } from './notes-view.ts';

const OTHER_KEY =
  'The server’s key for this account is not the one that this browser pinned, so your password was not used.';

export function encryptPanel(onNote: (note: KeptNote) => void, redraw: () => Promise<void>) {
  const login = loginFields('password/account');
  const repeated = passwordBox();
  const initial = 'The spare key is under the mat.';
  const note = textField({
    name: 'password/draft',
    label: 'Note',
    noun: 'note',
    initial,
    rows: 3,
    isPrivate: true,
  });
  const pin = pinView((task) => view.run(task));

  async function encrypt({ signal }: Wait): Promise<Outcome> {
    const [who, text] = [login.read(), note.read()];
    // A slip of the finger would lock the note for good.
    if (repeated.value !== who.password) throw new Problem('The two passwords differ. Type them again.');
    const encrypted = await pin.using(`password/key${queryFor(who)}`, signal, async (publicKey) =>
      encryptNote(publicKey, await harden(who, publicKey, signal), text),
    );
    signal.throwIfAborted();
    const kept = { account: who.account, encrypted, madeAt: Date.now() };
    const isStored = keepNote(kept);
    onNote(kept);
    if (!isStored)
      return ['warn', 'The note is encrypted, but this browser cannot store it. Copy it to keep it.'];
    note.set('');
    login.password.value = repeated.value = '';
    return ['good', 'The note is encrypted and kept. Now decrypt it, with the same password or a wrong one.'];
  }

  const view = panel({
    title: 'Encrypt a note',
    controls: [
      hint(`Make up an account and a password. ${RATE}`),
      ...login.elements,
      el('label', {}, 'The password again', repeated),
      note.element,
      actions(submitButton('Encrypt'), pin.element),
    ],
    submit: encrypt,
    redraw,
    withdraw: pin.hide,
    sentences: passwordSentences(OTHER_KEY),
  });
  return view;
}
