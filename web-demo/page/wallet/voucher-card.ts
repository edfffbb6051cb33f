// Credentials of a default key: shown under a verifier's nonce like tickets, but safe to copy.
import { PqveilError, type Wallet } from 'pqveil/wallet';
import { ISSUERS, TILL } from '../../shared/wallet.js';
import { card, el, hint } from '../dom.js';
import { counted, shortId } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { pinnedKey } from './pins.js';
import { issuer } from './server.js';
import { showAtGate } from './show-at-gate.js';

const EXPLANATION =
  'A voucher signs the till’s fresh nonce with a key of its own, so backups keep it. The till refuses a ' +
  'copy of one that it has taken, but nobody can trace either to the request.';

export function voucherCard(wallet: Wallet, run: Run) {
  async function get(): Promise<Outcome> {
    const { added } = await wallet.request({
      issuer: ISSUERS.voucher,
      count: 1,
      send: ({ keyId, requests }) => Promise.all(requests.map((request) => issuer.voucher(keyId, request))),
    });
    return ['good', `Added ${counted(added, 'voucher')}.`];
  }

  async function redeem(): Promise<Outcome> {
    try {
      const key = await pinnedKey(wallet, ISSUERS.voucher);
      const { serial } = await showAtGate(wallet, ISSUERS.voucher, key, TILL);
      return ['good', `The till took voucher ${shortId(serial)}, and cannot tell who you are.`];
    } catch (error) {
      if (error instanceof PqveilError && error.code === 'no-credential')
        return ['bad', 'Get a voucher first.'];
      throw error;
    }
  }

  return card(
    'Vouchers',
    hint(EXPLANATION),
    el(
      'div',
      { className: 'actions' },
      el('button', { onclick: () => run(get) }, 'Get a voucher'),
      el('button', { onclick: () => run(redeem) }, 'Redeem a voucher'),
    ),
  );
}
