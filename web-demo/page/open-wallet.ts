import { Wallet } from 'pqveil/wallet';

let opened: Wallet | undefined;

/** One wallet for every section and visit, so that leaving a section neither stops a top-up nor leaks a worker. */
export async function openWallet(): Promise<Wallet> {
  opened ??= await Wallet.open({ name: 'demo' });
  return opened;
}
