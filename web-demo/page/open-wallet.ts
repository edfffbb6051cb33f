import { Wallet } from 'pqveil/wallet';

let opening: Promise<Wallet> | undefined;

/** One wallet for every section and visit, so that leaving a section neither stops a top-up nor leaks a worker. */
export function openWallet(): Promise<Wallet> {
  opening ??= Wallet.open({ name: 'demo' }).catch((error) => {
    // The visitor may allow storage, and try again.
    opening = undefined;
    throw error;
  });
  return opening;
}
