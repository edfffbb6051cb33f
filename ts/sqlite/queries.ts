/** Writes and removals each hold SQLite's one write lock from their start, so they cannot interleave. */
import { now } from '../database/deadline.ts';
import type { Entry, NewRecord, Place } from '../database/entries.ts';
import type { Draw } from '../database/quota.ts';
import type { Charge, Charged } from '../database/rate-limit.ts';
import type { Recorded } from '../database/store.ts';
import { type Database, hasCode, transaction } from './driver.ts';
import { prepareRemoval } from './removal.ts';

export type Write =
  { claim: Entry } | { record: NewRecord } | { forget: Place } | { draw: Draw } | { charge: Charge };

export interface Batch {
  /** Entries to take out first. They were committed, but their callers had been told that the claim failed. */
  unheard: Entry[];
  writes: { write: Write; endsAt: number }[];
}

/** What the backend's method of the write's name gives. */
export type Outcome = boolean | Recorded | string[] | Charged | undefined;

/** A write is `late` if its time was up before the lock came. */
export type Verdict = Outcome | 'late';

/** A batch that failed, and of which nothing can have been committed. */
export interface Unwritten {
  reason: string;
}

const spell = (count: number) => count.toString(16).padStart(16, '0');

export function prepareQueries(db: Database) {
  const noteKey = db.prepare(`
    INSERT INTO keys (key_id, expires_at) VALUES (unhex(?), ?)
    ON CONFLICT (key_id) DO UPDATE SET expires_at = excluded.expires_at
    WHERE NOT retired AND expires_at < excluded.expires_at`);
  const insert = db.prepare(`
    INSERT INTO spent SELECT id, unhex(?) FROM keys WHERE key_id = unhex(?) AND NOT retired
    ON CONFLICT DO NOTHING`);
  const takeOut = db.prepare(
    'DELETE FROM spent WHERE nonce = unhex(?) AND key = (SELECT id FROM keys WHERE key_id = unhex(?))',
  );
  const liveSpace = 'SELECT id FROM keys WHERE key_id = unhex(?) AND NOT retired';
  const insertRecord = db.prepare(`
    INSERT INTO records SELECT id, unhex(?), unhex(?) FROM keys WHERE key_id = unhex(?) AND NOT retired
    ON CONFLICT DO NOTHING`);
  const findRecord = db.prepare(
    `SELECT hex(value) AS value FROM records WHERE space = (${liveSpace}) AND key = unhex(?)`,
  );
  const updateRecord = db.prepare(
    `UPDATE records SET value = unhex(?) WHERE space = (${liveSpace}) AND key = unhex(?)`,
  );
  const deleteRecord = db.prepare(`DELETE FROM records WHERE space = (${liveSpace}) AND key = unhex(?)`);

  const lookUp = ({ space, key }: Place) => findRecord.get(space, key)?.value as string | undefined;

  function claimOne({ keyId, nonce, expiresAt }: Entry): boolean {
    noteKey.run(keyId, expiresAt);
    return insert.run(nonce, keyId).changes === 1;
  }

  function recordOne({ space, key, value, expiresAt }: NewRecord): Recorded | undefined {
    noteKey.run(space, expiresAt);
    if (insertRecord.run(key, value, space).changes === 1) return { isNew: true, value };
    const stored = lookUp({ space, key });
    return stored === undefined ? undefined : { isNew: false, value: stored };
  }

  function drawOne({ limit, counter, requests, notes }: Draw): string[] | undefined {
    const stored = recordOne({ ...counter, value: spell(0) });
    if (!stored) return undefined;
    const used = Number.parseInt(stored.value, 16);
    const isKnown = (key: string) => notes.searched.some((space) => lookUp({ space, key }) !== undefined);
    const known = new Set(requests.filter(isKnown));
    const fresh = requests.filter((key) => !known.has(key)).slice(0, Math.max(0, limit - used));
    for (const key of fresh) recordOne({ space: notes.space, key, value: '', expiresAt: notes.expiresAt });
    if (fresh.length > 0) updateRecord.run(spell(used + fresh.length), counter.space, counter.key);
    return [...known, ...fresh];
  }

  function chargeOne(charge: Charge): Charged | undefined {
    const { cost, limit, counter, searched } = charge;
    if (!recordOne({ ...counter, value: spell(0).repeat(2) })) return undefined;
    const live = searched
      .flatMap((space) => lookUp({ space, key: counter.key }) ?? [])
      .map((value) => [value.slice(0, 16), value.slice(16)].map((half) => Number.parseInt(half, 16)))
      .filter(([, end]) => end > charge.now);
    const spent = cost + Math.max(0, ...live.map(([used]) => used));
    const endsAt = live.length > 0 ? Math.max(...live.map(([, end]) => end)) : charge.endsAt;
    if (spent <= limit) updateRecord.run(spell(spent) + spell(endsAt), counter.space, counter.key);
    return { isPaid: spent <= limit, endsAt };
  }

  function writeOne(write: Write): Outcome {
    if ('claim' in write) return claimOne(write.claim);
    if ('record' in write) return recordOne(write.record);
    if ('draw' in write) return drawOne(write.draw);
    if ('charge' in write) return chargeOne(write.charge);
    return deleteRecord.run(write.forget.space, write.forget.key).changes === 1;
  }

  function write({ unheard, writes }: Batch): Verdict[] | Unwritten {
    let isCommitting = false;
    try {
      return transaction(db, 'IMMEDIATE', () => {
        for (const { keyId, nonce } of unheard) takeOut.run(nonce, keyId);
        const verdicts = writes.map(({ write, endsAt }) => (now() < endsAt ? writeOne(write) : 'late'));
        isCommitting = true;
        return verdicts;
      });
    } catch (error) {
      // A commit that fails on the disk may have been written all the same.
      if (isCommitting && !hasCode(error, 'SQLITE_BUSY')) throw error;
      return { reason: (error as Error).message };
    }
  }

  return {
    write,
    lookUp,
    remove: prepareRemoval(db),
    close: (): void => void db.close(),
  };
}
