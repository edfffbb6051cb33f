// Which keys the wallet trusts. An issuer that could hand each visitor another key could tell them apart.
import { IssuerPublicKey } from 'pqveil/blind';
import type { KeyInfo, PinOptions, Wallet } from 'pqveil/wallet';
import { ISSUERS, NOUNS, type Noun } from '../../shared/wallet.ts';
import { Problem } from '../forms/problems.ts';
import { saved } from '../forms/saved.ts';
import { TIMEOUT_MILLISECONDS } from '../http.ts';
import { openWallet } from '../open-wallet.ts';
import { issuer } from './issuer.ts';

/** A key that the issuer publishes now, and the pin that would accept it. */
export interface KeyChange {
  keyId: string;
  pin: PinOptions;
}

export const NEW_KEY =
  'The issuer has changed its key, so nothing was used up. Review the new key in your wallet.';

/** The pinned keys that the issuer had stopped using, when it was last asked. */
export const retiredKeys = saved<string[]>('wallet/retired-keys');

export async function pinnedKey(wallet: Wallet, noun: Noun): Promise<KeyInfo> {
  const key = (await wallet.issuers()).find((each) => each.issuer === ISSUERS[noun])?.keys.at(-1);
  if (!key) throw new Problem('Your wallet has lost the issuer’s key. Reload the page.');
  return key;
}

const pinFor = (noun: Noun, text: string): PinOptions => ({
  issuer: ISSUERS[noun],
  keys: [text],
  url: noun === 'token' ? location.origin : undefined,
});

/** Trusts the first keys that it sees. A real application ships them. */
export async function openPinnedWallet(): Promise<Wallet> {
  const wallet = await openWallet();
  const pinned = (await wallet.issuers()).map((each) => each.issuer);
  const missing = NOUNS.filter((noun) => !pinned.includes(ISSUERS[noun]));
  if (missing.length === 0) return wallet;
  const published = await issuer.keys();
  for (const noun of missing) await wallet.pin(pinFor(noun, published[noun]));
  return wallet;
}

/** Asks the issuer for its keys, and notes in `retiredKeys` those that have gone. It pins nothing. */
export async function checkKeys(
  wallet: Wallet,
  signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS),
): Promise<KeyChange[]> {
  // The directory tells the wallet itself which tokens have expired.
  const [published] = await Promise.all([
    issuer.keys(signal),
    wallet.checkDirectory({ issuer: ISSUERS.token, signal }),
  ]);
  const changes = [];
  const retired = [];
  for (const noun of NOUNS) {
    const pinned = await pinnedKey(wallet, noun);
    if (published[noun] === pinned.text) continue;
    const { keyId } = await IssuerPublicKey.fromText(published[noun]);
    changes.push({ keyId, pin: pinFor(noun, published[noun]) });
    retired.push(pinned.keyId);
  }
  if (`${retired}` !== `${retiredKeys.read() ?? []}`) retiredKeys.write(retired);
  return changes;
}
