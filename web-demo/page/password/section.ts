// Turns a password into an encryption key, with the help of a server that never learns either.
import { accountName, MAX_ACCOUNT_LENGTH, PASSWORD_CONTEXT, TRIES_PER_MINUTE } from '../../shared/oprf.js';
import { copyField } from '../copy-field.js';
import { card, el, hint } from '../dom.js';
import { seenView } from '../oprf/seen-view.js';
import { evaluate, fetchSeen } from '../oprf/server.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { decryptNote, encryptNote, parseEncrypted } from './note.js';

const INTRODUCTION =
  'Encrypt a note with a key made from your password and a secret of the server. The server never ' +
  'learns the password or the key, yet whoever steals the note must ask it about every guess.';

const RATE = `The server answers ${TRIES_PER_MINUTE} tries a minute for each account.`;

const SEEN =
  'The account and a hidden input. The same password looks different each time, and the server ' +
  'cannot tell a right one from a wrong one.';

const LIMITS =
  'Whoever has both the note and the server’s key can guess offline, slowed only by PBKDF2. Nothing ' +
  'proves that the server used the right key. This demo has no sign-in, so anyone can use up an ' +
  'account’s tries, and its key lasts only until the server restarts.';

// One message for every cause: a cheating server could learn from which one it was.
const NOT_DECRYPTED =
  'The note did not decrypt. The password or account is wrong, the note was altered, or the server ' +
  'has another key, as after every restart.';

export async function mount(root: HTMLElement): Promise<void> {
  const seen = seenView(SEEN);
  const { status, run } = taskRunner(root, async () => seen.draw(await fetchSeen('password')));
  const account = el('input', { value: 'demo', maxLength: MAX_ACCOUNT_LENGTH, autocapitalize: 'none' });
  const password = el('input', { type: 'password', autocomplete: 'off' });
  // Spelling services must not get hold of a note.
  const secret = { rows: 3, spellcheck: false, autocomplete: 'off' } as const;
  const note = el('textarea', { ...secret, value: 'The spare key is under the mat.' });
  const decrypted = el('textarea', { ...secret, readOnly: true });
  const encrypted = copyField('Encrypted note', 3, run);

  async function harden(): Promise<Uint8Array<ArrayBuffer>> {
    const name = accountName(account.value);
    if (!name) throw new Error(`Enter an account of 1 to ${MAX_ACCOUNT_LENGTH} characters.`);
    if (password.value === '') throw new Error('Enter a password.');
    const url = `/api/password/oprf?${new URLSearchParams({ account: name })}`;
    // Keyboards differ in how they compose an accented letter.
    const inputs = [password.value.normalize('NFC')];
    const [output] = await evaluate({ url, inputs, context: PASSWORD_CONTEXT }, `Too many tries. ${RATE}`);
    return output as Uint8Array<ArrayBuffer>;
  }

  async function encrypt(): Promise<Outcome> {
    encrypted.box.value = await encryptNote(await harden(), note.value);
    decrypted.value = '';
    return ['good', 'The note is encrypted. Now decrypt it, with the same password or a wrong one.'];
  }

  async function decrypt(): Promise<Outcome> {
    decrypted.value = '';
    // Checked first, so that a bad paste costs no try.
    const bytes = parseEncrypted(encrypted.box.value);
    if (!bytes) return ['bad', 'Encrypt a note first, or paste a whole encrypted note.'];
    const text = await decryptNote(await harden(), bytes);
    if (text === undefined) return ['bad', NOT_DECRYPTED];
    decrypted.value = text;
    return ['good', 'The note is decrypted. The password never left this browser.'];
  }

  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    el(
      'div',
      { className: 'columns' },
      card(
        'Encrypt a note',
        hint(`Make up an account and a password. ${RATE}`),
        el('label', {}, 'Account', account),
        el('label', {}, 'Password', password),
        el('label', {}, 'Note', note),
        el('button', { className: 'primary', onclick: () => run(encrypt) }, 'Encrypt'),
      ),
      card(
        'Decrypt it',
        hint('Uses the account and password as they are now. The key is made afresh and never stored.'),
        encrypted.element,
        el('button', { className: 'primary', onclick: () => run(decrypt) }, 'Decrypt'),
        el('label', {}, 'Decrypted note', decrypted),
      ),
    ),
    seen.element,
    status,
    hint(LIMITS),
  );
  await run(async () => ['plain', 'Enter a password to begin.']);
}
