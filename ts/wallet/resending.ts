/** Tokens of requests that failed. The site may have seen them, and can link their next use to that request. */
import { checkNotAborted } from '../shared/checks/signal.ts';
import { present } from './presence.ts';
import { type CredentialRecord, type Shelf, shelfName } from './records.ts';
import type { Services } from './services.ts';
import type { KeyInfo } from './types.ts';

/** The same request after this long is another visit, and should not be linked to the first. */
const RETRY_MS = 3_600_000;
/** Bounds what a spend reads, where a site gives no receipts and taken credentials pile up. */
const MAX_READ = 256;

interface Wanted {
  place: Omit<Shelf, 'keyId'>;
  keys: KeyInfo[];
  /** Any failed request's token will do without it. */
  request: string | undefined;
  /** The open wallet that asks. */
  by: string;
  signal: AbortSignal | undefined;
}

function suits({ taken }: CredentialRecord, request: string | undefined): boolean {
  if (taken?.request === undefined) return false;
  return request === undefined || (taken.request === request && Date.now() - taken.at < RETRY_MS);
}

/** A request has failed if its wallet has said so, or was closed before an answer came. */
export async function retake({ db, worker }: Services, { place, keys, request, by, signal }: Wanted) {
  for (const key of keys) {
    const shelf = shelfName({ ...place, keyId: key.keyId });
    const records = await db.read((tx) => tx.onShelf(shelf, 'taken', MAX_READ));
    for (const record of records.filter((each) => suits(each, request))) {
      if ((await present()).has(record.taken?.by)) continue;
      const { token } = await worker.call('blind', 'show', key.text, record, new Uint8Array());
      checkNotAborted(signal);
      const isOurs = await db.write(async (tx) => {
        const now = await tx.get('credentials', record.id);
        if (!now?.taken || now.taken.by !== record.taken?.by || !suits(now, request)) return false;
        tx.put('credentials', { ...now, taken: { ...now.taken, by } });
        return true;
      });
      if (isOurs) return token;
    }
  }
  return undefined;
}

/** A token whose request was served is never resent: a site that withheld its receipts would see it at every visit. */
export function endRequest({ db }: Services, id: string, hasFailed: boolean): Promise<void> {
  return db.write(async (tx) => {
    const record = await tx.get('credentials', id);
    const change = hasFailed ? { by: undefined } : { request: undefined };
    if (record?.taken) tx.put('credentials', { ...record, taken: { ...record.taken, ...change } });
  });
}
