/** What the database stores of member keys and their ballots. See docs/formats/wallet.md. */
import type { BallotInfo, MemberKeyInfo } from './types.ts';

export interface MemberKeyRecord extends MemberKeyInfo {
  secret: Uint8Array;
}

export interface BallotRecord extends BallotInfo {
  /** The ballot itself, for as long as it is `unconfirmed`. */
  line?: string | undefined;
}

export interface MemberRecords {
  memberKeys: MemberKeyRecord;
  ballots: BallotRecord;
}

export function createMemberStores(db: IDBDatabase): void {
  db.createObjectStore('memberKeys', { keyPath: 'keyId' });
  db.createObjectStore('ballots', { keyPath: 'id' });
}

export const ballotId = ({ keyId, pollId }: Pick<BallotInfo, 'keyId' | 'pollId'>) => `${keyId}/${pollId}`;

/** The ids of all of one key's ballots. A zero is the character after the slash. */
export const ballotsOf = (keyId: string) => IDBKeyRange.bound(`${keyId}/`, `${keyId}0`);
