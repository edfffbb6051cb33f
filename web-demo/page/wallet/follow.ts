import type { Wallet } from 'pqveil/wallet';
import { warning } from '../dom.ts';
import { sentenceFor } from '../forms/problems.ts';

/** Runs `draw` whenever any tab changes the wallet. `redraw` never fails: `element` says if the wallet cannot be read. */
export function followWallet(wallet: Wallet, visit: AbortSignal, draw: () => Promise<unknown>) {
  const { element, show } = warning();
  const redraw = () =>
    draw().then(
      () => show(''),
      (error) => show(`Your wallet could not be read. ${sentenceFor(error)}`),
    );
  wallet.addEventListener('change', redraw, { signal: visit });
  return { element, redraw };
}
