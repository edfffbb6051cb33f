import type { Wallet } from 'pqveil/wallet';
import { el, hint } from '../dom.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { fileField, saveFile } from '../forms/transfer.ts';
import { leftOutSentences, restoreOutcome } from './backup-words.ts';
import { checkKeys } from './pins.ts';

/** One byte past the wallet's limit, so that it refuses a huge file which was never read whole. */
const MAX_READ_BYTES = (32 << 20) + 1;
const MAX_PASSPHRASE_LENGTH = 1000;
const KEY_CHECK_MILLISECONDS = 2000;

const CONTENTS =
  'A file encrypted under your passphrase, with your tokens, vouchers, cards, keys and votes. It has no ' +
  'history, no unused tickets, and nothing that the tools keep outside the wallet.';

const DAMAGED = 'This file is damaged, or is not a wallet’s backup. Nothing was changed.';
const RESTORE_SENTENCES = {
  'wrong-passphrase': 'That passphrase does not open this backup. Nothing was changed.',
  'unsupported-version': 'This backup is from a newer release, which this page cannot read.',
  malformed: DAMAGED,
  truncated: DAMAGED,
  'wrong-kind': DAMAGED,
  'too-large': DAMAGED,
};

/** Unlike other fields, it keeps no draft. */
function passphraseField(label: string, autocomplete: AutoFill) {
  const box = el('input', { type: 'password', autocomplete });
  function read(): string {
    if (box.value === '') throw new Problem('Write the passphrase first.');
    if (box.value.length <= MAX_PASSPHRASE_LENGTH) return box.value;
    throw new Problem(`A passphrase has at most ${MAX_PASSPHRASE_LENGTH.toLocaleString('en')} characters.`);
  }
  return { box, read, element: el('label', {}, label, box) };
}

export function backupPanel(wallet: Wallet): HTMLElement {
  const first = passphraseField('New passphrase', 'new-password');
  const again = passphraseField('The same passphrase again', 'new-password');

  async function backUp({ signal }: Wait): Promise<Outcome> {
    const passphrase = first.read();
    if (again.box.value !== passphrase)
      throw new Problem('The two passphrases differ. Type the same one in both boxes.');
    const { bytes, leftOut } = await wallet.backup({ passphrase });
    signal.throwIfAborted();
    saveFile('wallet.pqveil-backup', bytes);
    first.box.value = again.box.value = '';
    const gaps = leftOutSentences(leftOut);
    return [gaps.length > 0 ? 'warn' : 'good', ['Your browser has the backup to save.', ...gaps].join(' ')];
  }

  return panel({
    title: 'Back up',
    controls: [hint(CONTENTS), first.element, again.element, actions(submitButton('Back up'))],
    submit: backUp,
    sentences: {
      'too-large': 'This wallet is too large for a backup. Discard what cannot be spent, then try again.',
    },
    patience: Infinity,
  }).element;
}

export function restorePanel(wallet: Wallet, redraw: () => unknown): HTMLElement {
  const backup = fileField('Backup file');
  const passphraseBox = passphraseField('The backup’s passphrase', 'current-password');

  async function restore({ signal }: Wait): Promise<Outcome> {
    const file = backup.file();
    if (!file) throw new Problem('Choose a backup file first.');
    const passphrase = passphraseBox.read();
    const bytes = new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());
    // What can be spent depends on the issuer's keys. If it is away, the last that were seen must do.
    await checkKeys(wallet, AbortSignal.timeout(KEY_CHECK_MILLISECONDS)).catch(() => {});
    signal.throwIfAborted();
    const restored = await wallet.restore({ bytes, passphrase });
    passphraseBox.box.value = '';
    return restoreOutcome(restored);
  }

  return panel({
    title: 'Restore',
    controls: [
      hint('Adds what a backup has and this wallet lacks, and removes what the backup knows to be spent.'),
      backup.element,
      passphraseBox.element,
      actions(submitButton('Restore')),
    ],
    submit: restore,
    sentences: RESTORE_SENTENCES,
    patience: Infinity,
    redraw,
  }).element;
}
