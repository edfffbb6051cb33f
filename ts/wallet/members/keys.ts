import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { encoded, MAX_LABEL_LENGTH } from '../arguments.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import { ballotsOf, type MemberKeyRecord } from './records.ts';
import type { AddMemberKeyOptions, MemberKeyInfo } from './types.ts';

function describe({ secret, ...info }: MemberKeyRecord): MemberKeyInfo {
  secret.fill(0);
  return info;
}

export async function addKey({ db, worker }: Services, options: AddMemberKeyOptions): Promise<MemberKeyInfo> {
  const { label = '', key } = named('members.addKey()', options, ['label', 'key']);
  string('label', label, MAX_LABEL_LENGTH);
  const made = await worker.call('linkable', 'makeKey', key === undefined ? undefined : encoded('key', key));
  const record = { ...made, label, createdAt: Date.now() };
  await db.write((tx) => tx.put('memberKeys', record));
  return describe(record);
}

export async function keys({ db }: Services): Promise<MemberKeyInfo[]> {
  const records = await db.read((tx) => tx.all('memberKeys'));
  return records.map(describe).sort((a, b) => a.createdAt - b.createdAt);
}

export async function deleteKey({ db }: Services, options: { keyId: string }): Promise<void> {
  const keyId = string('keyId', named('members.deleteKey()', options, ['keyId']).keyId);
  await db.write((tx) => {
    tx.delete('memberKeys', keyId);
    tx.delete('ballots', ballotsOf(keyId));
  });
}

/** The caller wipes it. */
export async function secretOf(tx: Transaction, keyId: string): Promise<Uint8Array> {
  const record = await tx.get('memberKeys', keyId);
  if (record) return record.secret;
  throw new PqveilError('not-found', 'This wallet has no member key with that id. See members.keys().');
}

export async function withSecret<T>(
  { db }: Services,
  keyId: string,
  use: (secret: Uint8Array) => Promise<T>,
) {
  const secret = await db.read((tx) => secretOf(tx, keyId));
  return use(secret).finally(() => secret.fill(0));
}
