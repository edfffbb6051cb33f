/** Getting credentials. A request is stored before it is sent, and sent again until it has an answer. */
import type { IssuerPublicKey } from '../blind/index.ts';
import { checkOriginNames, encodeChallenge } from '../privacy-pass/challenge.ts';
import { type Connection, optionalCredentials, requestTokens } from '../privacy-pass/issuance.ts';
import { atMost, encoding, flag, invalid, named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, optionalSignal, unlessAborted } from '../shared/checks/signal.ts';
import { headersOf } from '../shared/http/client.ts';
import { issuerName } from './arguments.ts';
import { log } from './history.ts';
import { pinned, readDirectory } from './pins.ts';
import { type Shelf, shelfName } from './records.ts';
import type { Services } from './services.ts';
import type {
  DirectoryChanges,
  IssuanceOptions,
  Issued,
  KeyInfo,
  RequestOptions,
  TopUpOptions,
} from './types.ts';

const SHARED = ['issuer', 'count', 'batchSize', 'onProgress', 'signal'] as const;

function checkShared({ issuer, count, batchSize = 20, onProgress, signal }: IssuanceOptions) {
  return {
    issuer: issuerName(issuer),
    total: atMost('count', count, 10_000),
    batchSize: atMost('batchSize', batchSize, 100),
    onProgress: optionalFunction('onProgress', onProgress),
    signal: optionalSignal(signal),
  };
}

interface Job extends ReturnType<typeof checkShared> {
  place: Omit<Shelf, 'keyId'>;
  /** The keys that may be used, the preferred one first. */
  keys: KeyInfo[];
  /** Whether the holder agrees to new traceable credentials. */
  tracing: boolean;
  send(key: KeyInfo, requests: Uint8Array<ArrayBuffer>[]): Promise<readonly (Uint8Array | undefined)[]>;
}

/** `size` stored requests: those that were left pending, and then new ones. */
async function prepare({ db, worker }: Services, { place, tracing }: Job, key: KeyInfo, size: number) {
  const shelf = { ...place, keyId: key.keyId };
  const name = shelfName(shelf);
  const left = await db.read((tx) => tx.onShelf(name, 'pending', size));
  const resumed = left.length > 0 ? await worker.call('blind', 'resume', key.text, left) : [];
  if (left.length === size) return { batch: resumed, milliseconds: 0 };
  const { started, milliseconds } = await worker.call(
    'blind',
    'start',
    key.text,
    shelf,
    size - left.length,
    tracing,
  );
  await db.write((tx) => {
    for (const { id, state } of started)
      tx.put('credentials', { ...shelf, id, shelf: name, status: 'pending', state });
  });
  return { batch: [...resumed, ...started], milliseconds };
}

async function issueBatch(services: Services, job: Job, key: KeyInfo, size: number) {
  const { kind, issuer } = job.place;
  const { keyId, sizes } = key;
  const prepared = await prepare(services, job, key, size);
  const requests = prepared.batch.map(({ request }) => request);
  const sentAt = performance.now();
  const responses = await unlessAborted(job.signal, () => job.send(key, requests));
  const issue = performance.now() - sentAt;
  if (!Array.isArray(responses) || responses.length > size)
    throw invalid('What send() returns', 'an array with one response for each request', responses);

  const answered = prepared.batch.flatMap(({ id, state }, index) =>
    responses[index]
      ? [{ id, state, response: new Uint8Array(encoding('A response', responses[index])) }]
      : [],
  );
  const { finalized, milliseconds } = await services.worker.call('blind', 'finalize', key.text, answered);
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
      milliseconds: { request: prepared.milliseconds, issue, finalize: milliseconds },
    });
    return count;
  });
  return { added, wrong: answered.length - finalized.length };
}

/** The next batch: only what is pending under a key in `others`, which may have been paid for, or else `preferred`. */
function chooseBatch(
  { db }: Services,
  { place }: Job,
  preferred: KeyInfo,
  others: Set<KeyInfo>,
  most: number,
) {
  return db.read(async (tx) => {
    for (const key of others) {
      const { length } = await tx.onShelf(shelfName({ ...place, keyId: key.keyId }), 'pending', most);
      if (length > 0) return { key, size: length };
    }
    return { key: preferred, size: most };
  });
}

function run(services: Services, job: Job): Promise<Issued> {
  const { total, batchSize, onProgress, signal } = job;
  // Without the lock, a second tab would take this one's requests for abandoned, and send them too.
  return services.db.exclusively(`issue/${job.issuer}`, signal, async () => {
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
      const { added, wrong } = await issueBatch(services, { ...job, send }, key, size);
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
    }
    return { added: done, keyId };
  });
}

export async function topUp(
  services: Services,
  options: TopUpOptions,
): Promise<Issued & { directory: DirectoryChanges }> {
  const shared = checkShared(named('topUp()', options, [...SHARED, 'originNames', 'headers', 'credentials']));
  const { issuer, signal } = shared;
  const originNames = checkOriginNames(options.originNames);
  // Checks the issuer's name before anything is sent.
  encodeChallenge({ tokenType: 0, issuerName: issuer, originNames });
  const connection: Connection = {
    fetch: (url, init) => fetch(url, init),
    headers: headersOf(options.headers),
    credentials: optionalCredentials(options.credentials),
    signal,
  };

  const { requestUrl, usable, changes } = await readDirectory(services, issuer, signal);
  if (usable.length === 0) {
    const message = `No pinned key of "${issuer}" is in force. Review checkDirectory(), and pin() what you trust.`;
    throw new PqveilError('untrusted-key', message);
  }
  const issued = await run(services, {
    ...shared,
    place: { kind: 'privacy-pass', issuer, originNames },
    keys: usable,
    tracing: false,
    // Framing reads only a key's scheme, id and sizes, so this thread needs no module.
    send: (key, requests) =>
      requestTokens(
        requestUrl,
        key as Pick<KeyInfo, 'scheme' | 'keyId' | 'sizes'> as IssuerPublicKey,
        requests,
        connection,
      ),
  });
  return { ...issued, directory: changes };
}

export async function request(services: Services, options: RequestOptions): Promise<Issued> {
  const shared = checkShared(named('request()', options, [...SHARED, 'send', 'tracing']));
  const { issuer, signal } = shared;
  const { send } = options;
  if (typeof send !== 'function') throw invalid('send', 'a function that reaches the issuer', send);
  const tracing = flag('tracing', options.tracing);
  const keys = (await pinned(services, issuer)).keys.reverse();
  // Requests left pending under an earlier key were agreed to when they were made.
  if (keys[0]?.tracing && !tracing) {
    throw new PqveilError(
      'tracing-key',
      `The last pinned key of "${issuer}" is a tracing key: a second copy of a credential can name its holder, so ` +
        'backups leave them out. Pass tracing: true to agree, or pin a key that does not trace.',
    );
  }
  return run(services, {
    ...shared,
    place: { kind: 'blind', issuer, originNames: [] },
    keys,
    tracing,
    send: ({ keyId }, requests) => send({ keyId, requests, signal }),
  });
}
