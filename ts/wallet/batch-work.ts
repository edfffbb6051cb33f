/** The cryptography of one top-up, cut into parts that workers share. */
import type { Answered, Started } from './blind-operations.ts';
import type { CredentialRecord, Shelf } from './records.ts';
import type { Services } from './services.ts';

/** Few, so that an issuer's answer soon finds a free worker. Posting them still costs far less than making them. */
const REQUESTS_IN_A_PART = 2;
/** Reading a stored request or checking a response takes a small fraction of the time. */
const CHECKS_IN_A_PART = 10;

function inParts<T, R>(items: T[], work: (part: T[]) => Promise<R>): Promise<R>[] {
  const parts = [];
  for (let at = 0; at < items.length; at += CHECKS_IN_A_PART)
    parts.push(work(items.slice(at, at + CHECKS_IN_A_PART)));
  return parts;
}

export class BatchWork {
  readonly #worker: Services['worker'];
  readonly #ending = new AbortController();
  readonly #urgent = { isUrgent: true, signal: this.#ending.signal };
  /** Requests for the next batch, by key. They are neither stored nor sent, so dropping them costs nothing. */
  readonly #ahead = new Map<string, Promise<Started>[]>();

  constructor(worker: Services['worker']) {
    this.#worker = worker;
  }

  /** `count` new requests. It goes on with the `next` batch's, to fill the wait for storage and the issuer. */
  start(key: string, shelf: Shelf, tracing: boolean, count: number, next: number): Promise<Started[]> {
    const turn = { ...this.#urgent, isUrgent: false };
    const ahead = this.#ahead.get(key) ?? [];
    this.#ahead.set(key, ahead);
    const wanted = count + next;
    while (ahead.length < wanted) {
      const size = Math.min(REQUESTS_IN_A_PART, wanted - ahead.length);
      const part = this.#worker.share(turn, 'start', key, shelf, size, tracing);
      for (let index = 0; index < size; index++) {
        const request = part.then((started) => started[index] as Started);
        // A failure is reported with the batch that needs this request.
        request.catch(() => {});
        ahead.push(request);
      }
    }
    return Promise.all(ahead.splice(0, count));
  }

  async resume(key: string, records: CredentialRecord[]) {
    const parts = inParts(records, (part) => this.#worker.share(this.#urgent, 'resume', key, part));
    return (await Promise.all(parts)).flat();
  }

  async finalize(key: string, answered: Answered[]) {
    const parts = inParts(answered, (part) => this.#worker.share(this.#urgent, 'finalize', key, part));
    return (await Promise.all(parts)).flat();
  }

  end(): void {
    this.#ending.abort();
  }
}
