/** When credentials expire, as far as their issuer's directory has told. */
import type { IssuerKeyRecord } from './records.ts';
import type { Services } from './services.ts';
import type { KeyInfo } from './types.ts';

/** Room for a wrong clock, and for an issuer that puts a key's end off. */
const GRACE_MS = 30 * 86_400_000;

export function isExpired({ expiresAt = Infinity }: Pick<KeyInfo, 'expiresAt'>): boolean {
  return expiresAt <= Date.now();
}

/** Whether a key is gone for good at `time`. Leaving a directory does not show that, since the directory may be stale. */
export function isLongOver({ notAfter = Infinity }: IssuerKeyRecord, time: number): boolean {
  return notAfter + GRACE_MS <= time;
}

/** The unexpired keys, those that expire first in front. Without dates, a directory's older keys lead. */
export function inSpendingOrder(keys: readonly IssuerKeyRecord[]): IssuerKeyRecord[] {
  const end = ({ expiresAt = Infinity }: IssuerKeyRecord) => expiresAt;
  return keys
    .filter((key) => !isExpired(key))
    .sort((a, b) => end(a) - end(b) || (b.place ?? 0) - (a.place ?? 0));
}

/** Stores what a directory says of the `pinned` keys. Nothing is deleted, so a later directory can correct it. */
export async function noteDirectory(
  { db }: Services,
  pinned: readonly IssuerKeyRecord[],
  listed: readonly KeyInfo[],
): Promise<void> {
  const changed: IssuerKeyRecord[] = [];
  for (const key of pinned) {
    const place = listed.findIndex(({ keyId }) => keyId === key.keyId);
    if (place >= 0) {
      const { expiresAt } = listed[place] as KeyInfo;
      if (place !== key.place || expiresAt !== key.expiresAt || expiresAt !== key.notAfter)
        changed.push({ ...key, place, expiresAt, notAfter: expiresAt });
    } else if (!isExpired(key) && (key.place !== undefined || (await hasTokens(db, key)))) {
      // It was listed once, so it has been retired, and is not one that was pinned ahead of its time.
      changed.push({ ...key, expiresAt: Date.now() });
    }
  }
  if (changed.length > 0) await db.write((tx) => tx.putAll('issuerKeys', changed));
}

async function hasTokens(db: Services['db'], key: KeyInfo): Promise<boolean> {
  const records = await db.read((tx) => tx.all('credentials'));
  return records.some(({ kind, keyId }) => kind === 'privacy-pass' && keyId === key.keyId);
}
