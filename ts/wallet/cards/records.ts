/** What the database stores of cards and balances. See docs/formats/wallet.md. */
import type { AttributeValue, CardEntry, CardKey } from './types.ts';

/** Cards and balances have keys of different kinds, so one host is pinned once for each. */
export type PinKind = 'card' | 'balance';

export interface PinRecord {
  kind: PinKind;
  issuer: string;
  url: string;
  keys: CardKey[];
}

/** An issuer has one, unless a backup brought another. */
export interface SecretRecord {
  id: string;
  issuer: string;
  /** The lowest is used first, so a restored secret never displaces this wallet's own. */
  rank: number;
  secret: Uint8Array;
}

/** What a card and a balance have in common. */
export interface Holding {
  issuer: string;
  keyId: string;
  /** Secret: its `toBytes()`. */
  state: Uint8Array;
  /** Pairs, since a backup's JSON treats some field names specially. */
  attributes: [string, AttributeValue][];
  expiresAt?: number | undefined;
}

export interface CardRecord extends Holding {
  /** Its secret's id and its key's, so a renewal under one key replaces it. */
  id: string;
  secretId: string;
  issuedAt: number;
}

/** The counters that one secret has shown in one scope and epoch. */
export interface CountersRecord {
  /** `countersId()` of the next three. */
  id: string;
  secretId: string;
  scope: string;
  epoch: string;
  limit: number;
  used: number[];
  endsAt: number;
}

/** An empty one stays, so that an old backup cannot bring its credits back. */
export interface BalanceRecord extends Holding {
  /** A digest of its first state, which is the same on every device. */
  id: string;
  /** It only ever falls, so the lower of two copies is the later. */
  amount: number;
  /** Absent until the seller may have seen this state's serial. Then the price that awaits an answer, or 0. */
  pending?: number | undefined;
  order: string;
  /** The drafts that the purchase ended, which an old backup must not bring back. */
  draftIds: string[];
  boughtAt: number;
}

/** An order or its request for a balance, from before it is sent until its order is complete. */
export interface DraftRecord {
  id: string;
  issuer: string;
  order: string;
  /** Secret: `toBytes()` of the pending balance. It is empty in an order's first draft, which only remembers the order. */
  state: Uint8Array;
}

/** A proof that has used up a counter or credits, or may have, and that the site has not accepted yet. */
export interface AttemptRecord {
  requestDigest: string;
  /** The id of its counters or of its balance. */
  source: string;
  /** Absent once the site has refused it. */
  proof?: Uint8Array | undefined;
  counter?: number;
  /** Secret: the pending change, and the amount that it was spent from. */
  change?: { state: Uint8Array; from: number };
  /** Its place in the history. */
  entry: number;
  endsAt: number;
}

export interface CardRecords {
  cardPins: PinRecord;
  secrets: SecretRecord;
  cards: CardRecord;
  counters: CountersRecord;
  balances: BalanceRecord;
  drafts: DraftRecord;
  attempts: AttemptRecord;
  cardHistory: CardEntry & { kind: PinKind };
}

export function createCardStores(db: IDBDatabase): void {
  db.createObjectStore('cardPins', { keyPath: ['kind', 'issuer'] });
  for (const name of ['secrets', 'cards', 'balances', 'drafts'])
    db.createObjectStore(name, { keyPath: 'id' });
  db.createObjectStore('counters', { keyPath: 'id' }).createIndex('endsAt', 'endsAt');
  db.createObjectStore('attempts', { keyPath: 'requestDigest' }).createIndex('endsAt', 'endsAt');
  db.createObjectStore('cardHistory', { autoIncrement: true });
}

export function countersId({ secretId, scope, epoch }: Pick<CountersRecord, 'secretId' | 'scope' | 'epoch'>) {
  return JSON.stringify([secretId, scope, epoch]);
}
