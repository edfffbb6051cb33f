/** The keys that a wallet trusts for cards and balances. A key for one user alone would link all that they show. */
import { issuerUrl } from '../../privacy-pass/trusted-issuer.ts';
import { named } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { issuerName, keysToPin } from '../arguments.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import type { Holding, PinKind, PinRecord } from './records.ts';
import type { CardIssuer, CardKey, CardPinOptions, HeldInfo } from './types.ts';

const withoutKind = ({ kind: _, ...issuer }: PinRecord): CardIssuer => issuer;

export async function pin({ db, worker }: Services, kind: PinKind, options: CardPinOptions) {
  const url = issuerUrl(named('pin()', options, ['url', 'keys']).url);
  const issuer = issuerName(url.host);
  const read = await Promise.all(
    keysToPin(options.keys).map((key) => worker.call('credential', 'readKey', kind, key)),
  );
  // A secret follows the name, so an issuer that could use another's name would learn the holder's id there.
  const stranger = read.find(({ name }) => name !== issuer);
  if (stranger) {
    const message = `A key named "${stranger.name}" cannot serve ${issuer}. Name an issuer's keys after its host.`;
    throw new PqveilError('untrusted-key', message);
  }
  const keys = [...new Map(read.map(({ key }) => [key.keyId, key])).values()];
  const record = { kind, issuer, url: url.href, keys };
  await db.write((tx) => tx.put('cardPins', record));
  return withoutKind(record);
}

export async function unpin({ db }: Services, kind: PinKind, options: { issuer: string }): Promise<void> {
  const issuer = issuerName(named('unpin()', options, ['issuer']).issuer);
  await db.write((tx) => tx.delete('cardPins', [kind, issuer]));
}

export async function issuers({ db }: Services, kind: PinKind): Promise<CardIssuer[]> {
  const pins = await db.read((tx) => tx.all('cardPins'));
  return pins.filter((each) => each.kind === kind).map(withoutKind);
}

export async function pinned(tx: Transaction, kind: PinKind, issuer: string): Promise<PinRecord> {
  const record = await tx.get('cardPins', [kind, issuer]);
  if (record) return record;
  const call = kind === 'card' ? 'cards.pin()' : 'credits.pin()';
  throw new PqveilError('untrusted-key', `No key of "${issuer}" is pinned. Call ${call} if you trust it.`);
}

/** The pinned keys that a site takes, by id. There is at least one. */
export function acceptedKeys({ issuer, keys }: PinRecord, keyIds: string[]): Map<string, CardKey> {
  const accepted = keys.filter(({ keyId }) => keyIds.includes(keyId));
  if (accepted.length > 0) return new Map(accepted.map((key) => [key.keyId, key]));
  const message = `The site takes none of the pinned keys of "${issuer}". Pin its new key if you trust it.`;
  throw new PqveilError('untrusted-key', message);
}

export async function pinnedKeyIds(tx: Transaction): Promise<Set<string>> {
  return new Set((await tx.all('cardPins')).flatMap(({ keys }) => keys.map(({ keyId }) => keyId)));
}

export function heldInfo(record: Holding & { id: string }, isPinned: boolean): HeldInfo {
  const { id, issuer, keyId, expiresAt } = record;
  return { id, issuer, keyId, attributes: Object.fromEntries(record.attributes), expiresAt, isPinned };
}
