// Turns a password into an encryption key, with the help of a server that never learns either.
import type { OprfPublicKey } from 'pqveil/oprf';
import { accountName, MAX_ACCOUNT_LENGTH, PASSWORD_CONTEXT, TRIES_PER_MINUTE } from '../../shared/oprf.js';
import { copyField } from '../copy-field.js';
import { card, el, hint } from '../dom.js';
import { hasUnsaved, saved } from '../forms/saved.js';
import { oprfScreen } from '../oprf/screen.js';
import { evaluate } from '../oprf/server.js';
import type { Outcome } from '../tasks.js';
import { decryptNote, encryptNote, parseEncrypted } from './note.js';

const INTRODUCTION =
  'Encrypt a note with a key made from your password and a secret of the server. The server never ' +
  'learns the password or the key, yet whoever steals the note must ask it about every guess.';

const RATE = `The server answers ${TRIES_PER_MINUTE} tries a minute for each account.`;

const SEEN =
  'The account and a hidden input. The same password looks different each time, and the server ' +
  'cannot tell a right one from a wrong one.';

const LIMITS =
  'Whoever has both the note and the server’s key can guess offline, slowed only by PBKDF2. This browser ' +
  'pins an account’s key at its first note, and checks every answer against it. This demo has no sign-in, ' +
  'so anyone can use up an account’s tries. This mode, gold, is experimental.';

const NOT_DECRYPTED = 'The note did not decrypt. The password is wrong, or the note was altered.';
const NOT_THE_PINNED_KEY =
  'The server’s key for this account is not the one that this browser pinned, so your password was not used.';
const NOT_THE_NOTES_KEY =
  'The server’s key for this account is not the one pinned in the note, so your password was not used. ' +
  'Either the note is another account’s, or the server’s key has changed.';

const lastNote = saved<{ account: string; encrypted: string }>('password/note');

export async function mount(root: HTMLElement): Promise<void> {
  const { seen, status, run, pin, watch } = oprfScreen(root, 'password', SEEN);
  const kept = lastNote.read();
  const account = el('input', {
    value: kept?.account ?? 'demo',
    maxLength: MAX_ACCOUNT_LENGTH,
    autocapitalize: 'none',
  });
  const password = el('input', { type: 'password', autocomplete: 'off' });
  // Spelling services must not get hold of a note.
  const secret = { rows: 3, spellcheck: false, autocomplete: 'off' } as const;
  const note = el('textarea', { ...secret, value: kept ? '' : 'The spare key is under the mat.' });
  const decrypted = el('textarea', { ...secret, readOnly: true });
  const encrypted = copyField('Encrypted note', 3, run);
  encrypted.box.value = kept?.encrypted ?? '';
  watch([account, password, note, encrypted.box], () => {
    decrypted.value = '';
  });

  /** The part of an address that names the account. */
  function accountQuery(): string {
    const name = accountName(account.value);
    if (!name) throw new Error(`Enter an account of 1 to ${MAX_ACCOUNT_LENGTH} characters.`);
    if (password.value === '') throw new Error('Enter a password.');
    return `?${new URLSearchParams({ account: name })}`;
  }

  async function harden(publicKey: OprfPublicKey, otherKey: string): Promise<Uint8Array<ArrayBuffer>> {
    // Keyboards differ in how they compose an accented letter.
    const inputs = [password.value.normalize('NFC')];
    const [output] = await evaluate(
      { url: `/api/password/oprf${accountQuery()}`, publicKey, inputs, context: PASSWORD_CONTEXT },
      { limit: `Too many tries. ${RATE}`, otherKey },
    );
    return output as Uint8Array<ArrayBuffer>;
  }

  async function encrypt(): Promise<Outcome> {
    decrypted.value = '';
    // The box is empty after a reload, and a slip must not replace the kept note with nothing.
    if (note.value === '') return ['bad', 'Write a note to encrypt.'];
    encrypted.box.value = await pin.using(accountQuery(), async (publicKey) =>
      encryptNote(publicKey, await harden(publicKey, NOT_THE_PINNED_KEY), note.value),
    );
    lastNote.write({ account: account.value, encrypted: encrypted.box.value });
    if (hasUnsaved())
      return ['warn', 'The note is encrypted, but this browser cannot store it. Copy it to keep it.'];
    return ['good', 'The note is encrypted. Now decrypt it, with the same password or a wrong one.'];
  }

  async function decrypt(): Promise<Outcome> {
    decrypted.value = '';
    // Checked first, so that a bad paste costs no try.
    const parsed = await parseEncrypted(encrypted.box.value);
    if (!parsed) return ['bad', 'Encrypt a note first, or paste a whole encrypted note.'];
    const text = await decryptNote(await harden(parsed.publicKey, NOT_THE_NOTES_KEY), parsed.sealed);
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
        hint(`Make up an account and a password. This browser keeps the last note that you encrypt. ${RATE}`),
        el('label', {}, 'Account', account),
        el('label', {}, 'Password', password),
        el('label', {}, 'Note', note),
        el('button', { className: 'primary', onclick: () => run(encrypt) }, 'Encrypt'),
        pin.element,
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
  await run(async () => [
    'plain',
    kept ? 'Your encrypted note is here. Enter its password to decrypt it.' : 'Enter a password to begin.',
  ]);
}
