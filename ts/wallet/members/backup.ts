/** Member keys and ballots in a backup. */
import { MAX_LABEL_LENGTH } from '../arguments.ts';
import { missing } from '../missing.ts';
import { bytes, fields, oneOf, optional, refuse, store, text, upTo, whole } from '../readers.ts';
import type { Transaction } from '../transaction.ts';
import { MAX_URL_LENGTH } from './ballot-box.ts';
import { type BallotRecord, ballotId, type MemberKeyRecord } from './records.ts';

export interface MemberContents {
  memberKeys: MemberKeyRecord[];
  ballots: BallotRecord[];
}

export async function readMemberContents(tx: Transaction): Promise<MemberContents> {
  return { memberKeys: await tx.all('memberKeys'), ballots: await tx.all('ballots') };
}

/** Reads a backup's JSON. */
export function readMembers(json: unknown): MemberContents {
  const contents = fields({
    memberKeys: store({
      keyId: text,
      label: upTo(MAX_LABEL_LENGTH, text),
      publicKey: text,
      createdAt: whole,
      secret: bytes,
    }),
    ballots: store({
      id: text,
      pollId: text,
      keyId: text,
      origin: text,
      url: upTo(MAX_URL_LENGTH, text),
      question: text,
      choice: text,
      tag: text,
      createdAt: whole,
      outcome: oneOf('unconfirmed', 'accepted', 'refused'),
      line: optional(text),
    }),
  })(json);
  const keyIds = new Set(contents.memberKeys.map(({ keyId }) => keyId));
  const isWhole = contents.ballots.every(
    (ballot) =>
      keyIds.has(ballot.keyId) &&
      ballot.id === ballotId(ballot) &&
      new URL(ballot.url).origin === ballot.origin &&
      (ballot.outcome === 'unconfirmed') === (ballot.line !== undefined),
  );
  return isWhole ? contents : refuse();
}

/** Of two ballots of one key in one poll, it keeps ours, unless only theirs is known to count. */
export async function mergeMemberContents(tx: Transaction, theirs: MemberContents) {
  const ours = await readMemberContents(tx);
  const keys = missing(theirs.memberKeys, ours.memberKeys, 'keyId');
  await tx.putAll('memberKeys', keys);
  const outcomes = new Map(ours.ballots.map(({ id, outcome }) => [id, outcome]));
  const isNews = ({ id, outcome }: BallotRecord) =>
    !outcomes.has(id) || (outcome === 'accepted' && outcomes.get(id) !== 'accepted');
  await tx.putAll('ballots', theirs.ballots.filter(isNews));
  return { memberKeys: keys.length };
}
