/** Tokens of requests that failed. The site may have seen them, so each goes again only with its own request's retry. */
import { checkNotAborted } from '../shared/checks/signal.ts';
import { draw } from '../shared/keys/draw.ts';
import type { Database } from './database.ts';
import { present } from './presence.ts';
import { type CredentialRecord, type Shelf, shelfName, type Taking } from './records.ts';
import type { Services } from './services.ts';
import type { Transaction } from './transaction.ts';
import type { KeyInfo } from './types.ts';

/** The same request after this long is another visit. Many users send the same read, so only its token would link two. */
const RETRY_MS = { read: 180_000, write: 3_600_000 };

/** A request that may be tried again. */
export interface Retriable {
  request: string;
  isWrite: boolean;
}

interface Wanted {
  place: Omit<Shelf, 'keyId'>;
  keys: KeyInfo[];
  request: string;
  /** The open wallet that asks. */
  by: string;
  signal: AbortSignal | undefined;
}

export function retryOf({ request, isWrite }: Retriable, at: number): Taking['retry'] {
  return { request, endsAt: at + (isWrite ? RETRY_MS.write : RETRY_MS.read) };
}

/** A clock that is set back closes the window too, since it would otherwise lengthen it. */
function isOpen({ taken }: CredentialRecord): boolean {
  const now = Date.now();
  return !!taken?.retry && taken.at <= now && now < taken.retry.endsAt;
}

const suits = (record: CredentialRecord, request: string) =>
  isOpen(record) && record.taken?.retry?.request === request;

function amend(tx: Transaction, record: CredentialRecord | undefined, change: Partial<Taking>): void {
  if (record?.taken) tx.put('credentials', { ...record, taken: { ...record.taken, ...change } });
}

/** A request has failed if its wallet has said so, or was closed before an answer came. */
export async function retake({ db, worker }: Services, { place, keys, request, by, signal }: Wanted) {
  const records = draw((await db.read((tx) => tx.retriable())).filter((each) => suits(each, request)));
  for (const key of keys) {
    const shelf = shelfName({ ...place, keyId: key.keyId });
    for (const record of records.filter((each) => each.shelf === shelf)) {
      if ((await present()).has(record.taken?.by)) continue;
      const { token } = await worker.call('blind', 'show', key.text, record, new Uint8Array());
      checkNotAborted(signal);
      const isOurs = await db.write(async (tx) => {
        const now = await tx.get('credentials', record.id);
        if (!now || now.taken?.by !== record.taken?.by || !suits(now, request)) return false;
        amend(tx, now, { by });
        return true;
      });
      if (isOurs) return token;
    }
  }
  return undefined;
}

/** A token whose request was served is never resent: a site that withheld its receipts would see it at every visit. */
export function endRequest({ db }: Services, id: string, hasFailed: boolean): Promise<void> {
  return db.write(async (tx) =>
    amend(tx, await tx.get('credentials', id), hasFailed ? { by: undefined } : { retry: undefined }),
  );
}

/** Deletes fingerprints whose windows have closed, since whoever reads one can test guesses at its request. */
export class FingerprintSweeper {
  readonly #db: Database;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueAt = Infinity;

  constructor(db: Database) {
    this.#db = db;
    db.closed.addEventListener('abort', () => clearTimeout(this.#timer));
    this.#start();
  }

  /** Sweeps no later than `time`, if the wallet is still open. */
  sweepBy(time: number): void {
    if (time >= this.#dueAt || this.#db.closed.aborted) return;
    clearTimeout(this.#timer);
    this.#dueAt = time;
    this.#timer = setTimeout(() => this.#start(), time - Date.now());
  }

  #start(): void {
    this.#dueAt = Infinity;
    // No caller is waiting, and the next opening tries again.
    this.#sweep().catch(() => {});
  }

  async #sweep(): Promise<void> {
    const records = await this.#db.read((tx) => tx.retriable());
    const next = records.find(isOpen)?.taken?.retry;
    if (next) this.sweepBy(next.endsAt);
    if (records.every(isOpen)) return;
    await this.#db.writeQuietly(async (tx) => {
      for (const record of await tx.retriable()) if (!isOpen(record)) amend(tx, record, { retry: undefined });
    });
  }
}
