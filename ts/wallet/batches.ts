/** Getting credentials, a batch at a time. A request is stored before it is sent, and sent again until it has an answer. */
import { encoding, invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, unlessAborted } from '../shared/checks/signal.ts';
import { BatchWork } from './batch-work.ts';
import { log } from './history.ts';
import { type Shelf, shelfName } from './records.ts';
import type { Services } from './services.ts';
import type { IssuanceOptions, Issued, KeyInfo } from './types.ts';

/** Most of the next batch is kept for the wait on the issuer, since busy cores slow the write that comes first. */
const MADE_WHILE_STORING = 4;

interface Job extends Pick<IssuanceOptions, 'issuer' | 'onProgress' | 'signal'> {
  total: number;
  batchSize: number;
  place: Omit<Shelf, 'keyId'>;
  /** The keys that may be used, the preferred one first. */
  keys: KeyInfo[];
  /** Whether the holder agrees to new traceable credentials. */
  tracing: boolean;
  send(key: KeyInfo, requests: Uint8Array<ArrayBuffer>[]): Promise<readonly (Uint8Array | undefined)[]>;
}

/** A job under way. */
interface Run extends Job {
  work: BatchWork;
}

/** `size` requests under one key. The batch after them will have `next`. */
interface Batch {
  key: KeyInfo;
  size: number;
  next: number;
  /** Whether it is known that nothing is pending, which saves a trip to the database. */
  isAllNew: boolean;
}

const timeOf = (items: { milliseconds: number }[]) => items.reduce((sum, each) => sum + each.milliseconds, 0);

/** A batch's stored requests: those that were left pending, and then new ones. */
async function storeRequests({ db }: Services, { place, work }: Run, batch: Batch) {
  const { key, size, next, isAllNew } = batch;
  const shelf = { ...place, keyId: key.keyId };
  const name = shelfName(shelf);
  const left = isAllNew ? [] : await db.read((tx) => tx.drawFrom(name, 'pending', size));
  const resumed = await work.resume(key.text, left);
  if (left.length === size) return { entries: resumed, hasNew: false, milliseconds: 0 };
  const starting = work.start(key.text, shelf, size - left.length);
  work.makeAhead(key.text, shelf, Math.min(next, MADE_WHILE_STORING));
  const started = await starting;
  await db.write((tx) => {
    for (const { id, state } of started)
      tx.put('credentials', { ...shelf, id, shelf: name, status: 'pending', state });
  });
  work.makeAhead(key.text, shelf, next);
  return { entries: [...resumed, ...started], hasNew: true, milliseconds: timeOf(started) };
}

async function issueBatch(services: Services, job: Run, batch: Batch) {
  const { kind, issuer } = job.place;
  const { key, size } = batch;
  const { keyId, sizes } = key;
  const stored = await storeRequests(services, job, batch);
  const requests = stored.entries.map(({ request }) => request);
  const sentAt = performance.now();
  const responses = await unlessAborted(job.signal, () => job.send(key, requests));
  const issue = performance.now() - sentAt;
  if (!Array.isArray(responses) || responses.length > size)
    throw invalid('What send() returns', 'an array with one response for each request', responses);

  const answered = stored.entries.flatMap(({ id, state }, index) =>
    responses[index]
      ? [{ id, state, response: new Uint8Array(encoding('A response', responses[index])) }]
      : [],
  );
  const finalized = await job.work.finalize(key.text, answered);
  const added = await services.db.write(async (tx) => {
    const records = await Promise.all(finalized.map(({ id }) => tx.get('credentials', id)));
    const requestIds = finalized.flatMap(({ state, requestId }, index) => {
      const record = records[index];
      // The first response stored wins: showing the credential with each of two would get it traced.
      if (record?.status !== 'pending') return [];
      tx.put('credentials', { ...record, status: 'ready', state });
      return [requestId];
    });
    const count = requestIds.length;
    if (count === 0) return 0;
    await log(tx, 'history', {
      type: 'issued',
      at: Date.now(),
      kind,
      issuer,
      keyId,
      count,
      issuerSaw: { requestIds, requestBytes: size * sizes.request, responseBytes: count * sizes.response },
      milliseconds: { request: stored.milliseconds, issue, finalize: timeOf(finalized) },
    });
    return count;
  });
  return { added, wrong: answered.length - finalized.length, hasNew: stored.hasNew };
}

/** The next batch: only what is pending under a key in `others`, which may have been paid for, or else `preferred`. */
async function chooseBatch(
  { db }: Services,
  { place }: Job,
  preferred: KeyInfo,
  others: Set<KeyInfo>,
  most: number,
) {
  for (const key of others) {
    const shelf = shelfName({ ...place, keyId: key.keyId });
    const { length } = await db.read((tx) => tx.onShelf(shelf, 'pending', most));
    if (length > 0) return { key, size: length };
  }
  return { key: preferred, size: most };
}

/** Only the making of requests runs ahead: a batch is sent once the last is stored, so a stop pays for no other. */
async function issueAll(services: Services, job: Run): Promise<Issued> {
  const { total, batchSize, onProgress, signal } = job;
  const preferred = job.keys[0] as KeyInfo;
  const others = new Set(job.keys.slice(1));
  // The issuer may have retired another key, and that must not block the preferred one.
  const send: Job['send'] = async (key, requests) => {
    try {
      return await job.send(key, requests);
    } catch (error) {
      if (key === preferred || signal?.aborted) throw error;
      return [];
    }
  };
  let { keyId } = preferred;
  let done = 0;
  let isAllNew = false;
  onProgress?.({ done, total });
  while (done < total) {
    checkNotAborted(signal);
    const { key, size } = await chooseBatch(
      services,
      job,
      preferred,
      others,
      Math.min(batchSize, total - done),
    );
    const next = key === preferred ? Math.min(batchSize, total - done - size) : 0;
    const batch: Batch = { key, size, next, isAllNew: isAllNew && key === preferred };
    const { added, wrong, hasNew } = await issueBatch(services, { ...job, send }, batch);
    keyId = key.keyId;
    done += added;
    onProgress?.({ done, total });
    if (key !== preferred) {
      if (added < size) others.delete(key);
      continue;
    }
    if (wrong > 0) {
      const message = `${wrong} of the issuer's responses are not valid under its pinned key. Their requests stay pending.`;
      throw new PqveilError('invalid-response', message);
    }
    if (added < size) break;
    isAllNew = hasNew;
  }
  return { added: done, keyId };
}

export function run(services: Services, job: Job): Promise<Issued> {
  // Without the lock, a second tab would take this one's requests for abandoned, and send them too.
  return services.db.exclusively(`issue/${job.issuer}`, job.signal, () => {
    const work = new BatchWork(services.worker, job.tracing);
    return issueAll(services, { ...job, work }).finally(() => work.end());
  });
}
