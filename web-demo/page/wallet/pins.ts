// Which keys the wallet trusts. An issuer that could hand each visitor another key could tell them apart.
import { IssuerPublicKey } from 'pqveil/blind';
import type { KeyInfo, PinOptions, Wallet } from 'pqveil/wallet';
import { ISSUERS } from '../../shared/wallet.js';
import { issuer } from './server.js';

/** Keys that the issuer publishes now, and the pin that would accept them. */
export interface KeyChange {
  newKeyIds: string[];
  pin: PinOptions;
}

async function keysOf(wallet: Wallet, name: string): Promise<KeyInfo[]> {
  return (await wallet.issuers()).find((each) => each.issuer === name)?.keys ?? [];
}

export async function pinnedKey(wallet: Wallet, name: string): Promise<KeyInfo> {
  const key = (await keysOf(wallet, name)).at(-1);
  if (!key) throw new Error(`No key of ${name} is pinned. Reload the page.`);
  return key;
}

/** Trusts the first keys that it sees. A real application ships them. */
export async function pinOnFirstVisit(wallet: Wallet): Promise<void> {
  const pinned = (await wallet.issuers()).map((each) => each.issuer);
  if (Object.values(ISSUERS).every((name) => pinned.includes(name))) return;
  const { token, voucher, ticket } = await issuer.keys();
  const pins = [
    { issuer: ISSUERS.token, keys: [token], url: location.origin },
    { issuer: ISSUERS.voucher, keys: [voucher] },
    { issuer: ISSUERS.ticket, keys: [ticket] },
  ];
  for (const pin of pins) if (!pinned.includes(pin.issuer)) await wallet.pin(pin);
}

export async function keyChanges(wallet: Wallet, signal: AbortSignal): Promise<KeyChange[]> {
  const [{ added, removed }, published] = await Promise.all([
    wallet.checkDirectory({ issuer: ISSUERS.token, signal }),
    issuer.keys(),
  ]);
  const changes = [];
  if (added.length > 0) {
    const kept = (await keysOf(wallet, ISSUERS.token)).filter(
      ({ keyId }) => !removed.some((key) => key.keyId === keyId),
    );
    const keys = [...kept, ...added].map(({ text }) => text);
    changes.push({ newKeyIds: added.map(({ keyId }) => keyId), pin: { issuer: ISSUERS.token, keys } });
  }
  for (const noun of ['voucher', 'ticket'] as const) {
    const text = published[noun];
    if (text === (await pinnedKey(wallet, ISSUERS[noun])).text) continue;
    const { keyId } = await IssuerPublicKey.fromText(text);
    changes.push({ newKeyIds: [keyId], pin: { issuer: ISSUERS[noun], keys: [text] } });
  }
  return changes;
}
