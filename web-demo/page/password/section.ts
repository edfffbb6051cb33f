// Encrypts notes under a password that cannot be guessed at without the server.
import { columns, hint, lede } from '../dom.ts';
import { seenView } from '../oprf/seen-view.ts';
import { decryptPanel } from './decrypt-panel.ts';
import { encryptPanel } from './encrypt-panel.ts';
import { notesView } from './notes-view.ts';

const INTRODUCTION =
  'Encrypt a note with a key made from your password and a secret of the server. The server never ' +
  'learns the password or the key, yet whoever steals the note must ask it about every guess.';

const SEEN =
  'The account and a hidden input. The same password looks different each time, and the server ' +
  'cannot tell a right one from a wrong one.';

const LIMITS =
  'Whoever has both the note and the server’s key can guess offline, slowed only by PBKDF2. This browser ' +
  'pins an account’s key at its first note, and checks every answer against it. This demo has no sign-in, ' +
  'so anyone can use up an account’s tries. This mode, gold, is experimental.';

export async function mount(root: HTMLElement): Promise<void> {
  const seen = seenView('password', SEEN);
  const decrypting = decryptPanel(seen.load);
  const notes = notesView(decrypting.open);
  const encrypting = encryptPanel((note) => {
    notes.draw();
    notes.clearStatus();
    decrypting.suggest(note);
  }, seen.load);

  root.append(
    lede(INTRODUCTION),
    columns(encrypting.element, decrypting.element),
    columns(notes.element, seen.element),
    hint(LIMITS),
  );
}
