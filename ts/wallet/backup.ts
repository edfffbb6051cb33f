/** What goes into a backup, and how one is merged into a wallet. */
import { encoding, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Contents } from './backup-contents.ts';
import { MAX_BACKUP_BYTES } from './backup-format.ts';
import { groupSpent, spentRecords } from './backup-spent.ts';
import { balanceOf } from './balance.ts';
import { mergeCardContents, readCardContents } from './cards/backup.ts';
import { isLongOver } from './expiry.ts';
import { mergeMemberContents, readMemberContents } from './members/backup.ts';
import { missing } from './missing.ts';
import type { CredentialRecord, IssuerKeyRecord } from './records.ts';
import type { Services } from './services.ts';
import { safeToCopy } from './tracing.ts';
import type { Transaction } from './transaction.ts';
import type { Backup, Restored } from './types.ts';

function checkPassphrase(value: unknown): string {
  const passphrase = string('passphrase', value, 4096);
  if (passphrase === '') throw new PqveilError('invalid-argument', 'passphrase must not be empty.');
  return passphrase;
}

async function readAll(tx: Transaction) {
  const [issuers, issuerKeys, credentials, spent, signingKeys] = await Promise.all([
    tx.all('issuers'),
    tx.all('issuerKeys'),
    tx.all('credentials'),
    tx.all('spent'),
    tx.all('signingKeys'),
  ]);
  return { issuers, issuerKeys, credentials, spent, signingKeys };
}

export async function backUp({ db, worker }: Services, options: { passphrase: string }): Promise<Backup> {
  const passphrase = checkPassphrase(named('backup()', options, ['passphrase']).passphrase);
  const stored = await db.read(async (tx) => ({
    ...(await readAll(tx)),
    ...(await readCardContents(tx)),
    ...(await readMemberContents(tx)),
  }));
  const { safe, leftOut } = safeToCopy(stored.credentials, stored.issuerKeys);
  const createdAt = Date.now();
  const spent = groupSpent(stored.spent, stored.issuerKeys, createdAt);
  const contents = { ...stored, ...spent, credentials: safe, leftOut, createdAt };
  return { ...(await worker.call('backup', 'seal', contents, passphrase)), leftOut };
}

/** Our keys that a backup knows to be long over. It has no ids of what was spent under them, so they must end here too. */
function endedBy({ issuerKeys, createdAt }: Contents, ours: IssuerKeyRecord[]): IssuerKeyRecord[] {
  const over = issuerKeys.filter((key) => isLongOver(key, createdAt));
  const ends = new Map(over.map(({ keyId, notAfter }) => [keyId, notAfter]));
  return ours.flatMap((key) => {
    const notAfter = ends.get(key.keyId) ?? Infinity;
    return notAfter < (key.notAfter ?? Infinity) ? [{ ...key, notAfter, expiresAt: notAfter }] : [];
  });
}

function progress(record: CredentialRecord | undefined): number {
  return [undefined, 'pending', 'ready', 'taken'].indexOf(record?.status);
}

/** A credential only ever moves towards spent, and this wallet's pins win over the backup's. */
async function merge(tx: Transaction, backup: Contents): Promise<Restored> {
  const ours = await readAll(tx);
  const issuers = missing(backup.issuers, ours.issuers, 'issuer');
  const signingKeys = missing(backup.signingKeys, ours.signingKeys, 'keyId');
  await tx.putAll('issuers', issuers);
  await tx.putAll('signingKeys', signingKeys);
  await tx.putAll('issuerKeys', missing(backup.issuerKeys, ours.issuerKeys, 'keyId'));
  await tx.putAll('issuerKeys', endedBy(backup, ours.issuerKeys));

  // The rule is applied again, since another program may have written the backup.
  const { safe, leftOut } = safeToCopy(backup.credentials, [...backup.issuerKeys, ...ours.issuerKeys]);
  const spent = new Set(ours.spent.map(({ id }) => id));
  const unspent = safe.filter(({ id }) => !spent.has(id));
  const held = new Map(ours.credentials.map((record) => [record.id, record]));
  const isNews = (record: CredentialRecord) => progress(record) > progress(held.get(record.id));
  await tx.putAll('credentials', unspent.filter(isNews));
  const marks = spentRecords(backup).filter(({ id }) => !spent.has(id));
  const newlySpent = new Set(marks.map(({ id }) => id));
  for (const { id } of [...ours.credentials, ...unspent])
    if (newlySpent.has(id)) tx.delete('credentials', id);
  await tx.putAll('spent', marks);

  const kept = unspent.filter(({ id }) => !newlySpent.has(id));
  const added = kept.filter(({ id }) => !held.has(id));
  const removed = ours.credentials.filter(({ id }) => newlySpent.has(id));
  const addedBalance = await balanceOf(tx, added);
  return {
    createdAt: backup.createdAt,
    added: {
      credentials: added.length,
      signingKeys: signingKeys.length,
      issuers: issuers.length,
    },
    spendable: addedBalance.reduce((sum, { isPinned, ready }) => sum + (isPinned ? ready : 0), 0),
    addedBalance,
    ...(await mergeCardContents(tx, backup)),
    ...(await mergeMemberContents(tx, backup)),
    removed: removed.length,
    removedBalance: await balanceOf(tx, removed),
    takenElsewhere: kept.filter(({ id, taken }) => taken && held.get(id)?.status === 'ready').length,
    alreadySpent: safe.length - unspent.length,
    leftOut: {
      pending: backup.leftOut.pending + leftOut.pending,
      unshown: backup.leftOut.unshown + leftOut.unshown,
    },
  };
}

export async function restore(
  { db, worker }: Services,
  options: { bytes: Uint8Array; passphrase: string },
): Promise<Restored> {
  const passphrase = checkPassphrase(named('restore()', options, ['bytes', 'passphrase']).passphrase);
  const bytes = new Uint8Array(encoding('The backup', options.bytes, MAX_BACKUP_BYTES));
  const contents = await worker.call('backup', 'unseal', bytes, passphrase);
  return db.write((tx) => merge(tx, contents));
}
