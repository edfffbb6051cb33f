import { named, string } from '../shared/checks/arguments.ts';
import { isExpired } from './expiry.ts';
import type { CredentialRecord } from './records.ts';
import type { Services } from './services.ts';
import type { Transaction } from './transaction.ts';
import type { Balance } from './types.ts';

export async function balance({ db }: Services): Promise<Balance[]> {
  return db.read(async (tx) => balanceOf(tx, await tx.all('credentials')));
}

export async function balanceOf(tx: Transaction, records: CredentialRecord[]): Promise<Balance[]> {
  const [issuers, keys] = await Promise.all([tx.all('issuers'), tx.all('issuerKeys')]);
  const shelves = new Map<string, Balance>();
  for (const { shelf, kind, issuer, keyId, originNames, status } of records) {
    let row = shelves.get(shelf);
    if (!row) {
      const isPinned = issuers.some((each) => each.issuer === issuer && each.keyIds.includes(keyId));
      const expiresAt = keys.find((key) => key.keyId === keyId)?.expiresAt;
      row = {
        kind,
        issuer,
        keyId,
        originNames,
        isPinned,
        expiresAt,
        pending: 0,
        ready: 0,
        taken: 0,
        expired: 0,
      };
      shelves.set(shelf, row);
    }
    row[status !== 'taken' && isExpired(row) ? 'expired' : status]++;
  }
  return [...shelves].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
}

export async function discard({ db }: Services, options: { keyId: string }): Promise<number> {
  const keyId = string('keyId', named('discard()', options, ['keyId']).keyId);
  return db.write(async (tx) => {
    const dropped = (await tx.all('credentials')).filter((record) => record.keyId === keyId);
    for (const record of dropped) {
      // A backup carries the mark to other devices, whose unspent copies are still good.
      if (record.status === 'taken') tx.markSpent(record);
      else tx.delete('credentials', record.id);
    }
    return dropped.length;
  });
}
