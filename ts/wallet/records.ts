/** What the database stores. Changing any of it needs a new schema version and a new backup version. */
import { type CardRecords, createCardStores } from './cards/records.ts';
import { createMemberStores, type MemberRecords } from './members/records.ts';
import type { CredentialKind, HistoryEntry, KeyInfo, SigningKeyInfo } from './types.ts';

export interface IssuerRecord {
  issuer: string;
  url?: string | undefined;
  keyIds: string[];
}

export interface IssuerKeyRecord extends KeyInfo {
  /** Its index when a directory last listed it. Directories list the newest key first. */
  place?: number | undefined;
  /** The end that a directory last published. `expiresAt` is sooner if the key has since left the directory. */
  notAfter?: number | undefined;
}

/** What credentials that can stand in for each other share. */
export interface Shelf {
  kind: CredentialKind;
  issuer: string;
  keyId: string;
  originNames: readonly string[];
}

export interface CredentialRecord extends Shelf {
  /** The message's nonce, in hexadecimal. */
  id: string;
  shelf: string;
  status: 'pending' | 'ready' | 'taken';
  /** Secret: `toBytes()` of the pending credential, and later of the credential. */
  state: Uint8Array;
  taken?: Taking | undefined;
}

/** What is known of a credential while it is taken. A backup has only `at` and `context`. */
export interface Taking {
  at: number;
  context: Uint8Array<ArrayBuffer>;
  /** The open wallet that has its token. */
  by?: string | undefined;
  /** Its place in the history. */
  entry?: number;
  /** The fingerprint of the request that it may be sent with again, and until when. */
  retry?: { request: string; endsAt: number } | undefined;
}

/** What was made ahead of a credential's spend. It can be made again, so backups leave it out. */
export interface ProofRecord {
  /** Its credential's. */
  id: string;
  shelf: string;
  /** Secret: a whole Privacy Pass token, or what a `blind` credential's `prepare()` gave. */
  bytes: Uint8Array<ArrayBuffer>;
}

export interface SigningKeyRecord extends SigningKeyInfo {
  secret: Uint8Array;
}

export interface Records extends CardRecords, MemberRecords {
  issuers: IssuerRecord;
  /** These outlive their pins, since a credential cannot be read without its key. */
  issuerKeys: IssuerKeyRecord;
  credentials: CredentialRecord;
  proofs: ProofRecord;
  /** These stay for good, since a backup of any age may be restored. Those from version 1 name no key. */
  spent: { id: string; keyId?: string };
  signingKeys: SigningKeyRecord;
  history: HistoryEntry;
}

export const SCHEMA_VERSION = 2;

export function createProofStore(db: IDBDatabase): void {
  db.createObjectStore('proofs', { keyPath: 'id' }).createIndex('shelf', 'shelf');
}

export function createRetryIndex(credentials: IDBObjectStore): void {
  credentials.createIndex('retry', 'taken.retry.endsAt');
}

export function createStores(db: IDBDatabase): void {
  db.createObjectStore('issuers', { keyPath: 'issuer' });
  db.createObjectStore('issuerKeys', { keyPath: 'keyId' });
  const credentials = db.createObjectStore('credentials', { keyPath: 'id' });
  credentials.createIndex('shelf', ['shelf', 'status']);
  createRetryIndex(credentials);
  db.createObjectStore('spent', { keyPath: 'id' });
  db.createObjectStore('signingKeys', { keyPath: 'keyId' });
  db.createObjectStore('history', { autoIncrement: true });
  createProofStore(db);
  createCardStores(db);
  createMemberStores(db);
}

export function shelfName({ kind, issuer, keyId, originNames }: Shelf): string {
  return JSON.stringify([kind, issuer, keyId, originNames]);
}
