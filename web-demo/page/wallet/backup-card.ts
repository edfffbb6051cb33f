import type { LeftOut, Wallet } from 'pqveil/wallet';
import { card, el, hint } from '../dom.js';
import { counted } from '../format.js';
import type { Outcome, Run } from '../tasks.js';

/** One byte past the wallet's limit, so that it refuses a huge file which was never read whole. */
const MAX_READ_BYTES = (32 << 20) + 1;

export function backupCard(wallet: Wallet, run: Run) {
  const passphrase = el('input', { type: 'password', autocomplete: 'off' });
  const file = el('input', { type: 'file' });

  function readPassphrase(): string {
    if (passphrase.value === '') throw new Error('Write a passphrase first.');
    return passphrase.value;
  }

  async function save(): Promise<Outcome> {
    const { bytes, leftOut } = await wallet.backup({ passphrase: readPassphrase() });
    const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    el('a', { href, download: 'wallet.pqveil-backup' }).click();
    // Some browsers read the address only once the user has chosen a folder.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return withNotice('The backup is ready.', leftOut);
  }

  async function restore(): Promise<Outcome> {
    const chosen = file.files?.[0];
    if (!chosen) return ['bad', 'Choose a backup file first.'];
    const bytes = new Uint8Array(await chosen.slice(0, MAX_READ_BYTES).arrayBuffer());
    const { added, alreadySpent, leftOut, cards, memberKeys } = await wallet.restore({
      bytes,
      passphrase: readPassphrase(),
    });
    const skipped = alreadySpent > 0 ? `, and skipped ${alreadySpent} spent since` : '';
    const withCards = cards > 0 ? ` and ${counted(cards, 'card')}` : '';
    const withKeys = memberKeys > 0 ? ` and ${counted(memberKeys, 'member key')}` : '';
    return withNotice(
      `Restored ${counted(added.credentials, 'credential')}${withCards}${withKeys}${skipped}.`,
      leftOut,
    );
  }

  return card(
    'Backup',
    hint(
      'A file encrypted under your passphrase. It keeps tokens, vouchers, cards, member keys and votes. ' +
        'It leaves out unused tickets and unanswered requests, since a copy of those could get you traced.',
    ),
    el(
      'div',
      { className: 'field' },
      el('label', {}, 'Passphrase', passphrase),
      el('button', { onclick: () => run(save) }, 'Back up'),
    ),
    el(
      'div',
      { className: 'field' },
      el('label', {}, 'Backup file', file),
      el('button', { onclick: () => run(restore) }, 'Restore'),
    ),
  );
}

function withNotice(done: string, { unshown, pending }: LeftOut): Outcome {
  const parts = [
    ...(unshown > 0 ? [counted(unshown, 'unused ticket')] : []),
    ...(pending > 0 ? [counted(pending, 'unanswered request')] : []),
  ];
  if (parts.length === 0) return ['good', `${done} Nothing was left out.`];
  return [
    'warn',
    `${done} The backup leaves out ${parts.join(' and ')}: a second copy could get you traced.`,
  ];
}
