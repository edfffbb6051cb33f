// Which key the wallet trusts. An issuer that could hand each visitor another key could tell them apart.
import type { Wallet } from 'pqveil/wallet';
import { ISSUER_PATH } from '../../shared/cards.ts';
import { get } from '../http.ts';

export async function pinCurrentKey({ cards }: Wallet, signal: AbortSignal): Promise<void> {
  const key = await get<string>('cards/key', signal);
  await cards.pin({ url: new URL(ISSUER_PATH, location.href), keys: [key] });
}

/** Trusts the first key that it sees. A real application ships it. */
export async function pinFirstKey(wallet: Wallet, signal: AbortSignal): Promise<void> {
  const isPinned = (await wallet.cards.issuers()).some(({ issuer }) => issuer === location.host);
  if (!isPinned) await pinCurrentKey(wallet, signal);
}
