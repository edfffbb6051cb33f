/** The cryptography of one top-up, cut into parts that workers share. */
import type { Answered, Started } from './blind-operations.ts';
import type { CredentialRecord, Shelf } from './records.ts';
import type { Services } from './services.ts';

/** Few, so that an issuer's answer soon finds a free worker. Posting them still costs far less than making them. */
const REQUESTS_IN_A_PART = 2;
/** With nobody to share with, fewer messages are faster. */
const REQUESTS_FOR_A_LONE_WORKER = 20;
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
  readonly #tracing: boolean;
  readonly #ending = new AbortController();
  readonly #urgent = { isUrgent: true, signal: this.#ending.signal };
  /** Requests for the next batch, by key. They are neither stored nor sent, so dropping them costs nothing. */
  readonly #ahead = new Map<string, Promise<Started>[]>();

  constructor(worker: Services['worker'], tracing: boolean) {
    this.#worker = worker;
    this.#tracing = tracing;
  }

  /** Has the workers make requests until `count` are ready or on their way. */
  makeAhead(key: string, shelf: Shelf, count: number): void {
    const turn = { ...this.#urgent, isUrgent: false };
    const ahead = this.#ahead.get(key) ?? [];
    this.#ahead.set(key, ahead);
    const most = this.#worker.size > 1 ? REQUESTS_IN_A_PART : REQUESTS_FOR_A_LONE_WORKER;
    while (ahead.length < count) {
      const size = Math.min(most, count - ahead.length);
      const part = this.#worker.share(turn, 'start', key, shelf, size, this.#tracing);
      for (let index = 0; index < size; index++) {
        const request = part.then((started) => started[index] as Started);
        // A failure is reported with the batch that needs this request.
        request.catch(() => {});
        ahead.push(request);
      }
    }
  }

  /** `count` new requests, those that were made ahead first. */
  start(key: string, shelf: Shelf, count: number): Promise<Started[]> {
    this.makeAhead(key, shelf, count);
    return Promise.all(this.#ahead.get(key)?.splice(0, count) ?? []);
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
