/** The cryptography of one top-up, cut into parts that workers share. */
import type { Answered, Started } from './blind-operations.ts';
import type { CredentialRecord, Shelf } from './records.ts';
import type { Services } from './services.ts';

/** Large enough that posting a part costs little, and small enough that workers finish a batch together. */
const PART_SIZE = 4;
/** Enough to keep the workers busy during a round trip, and little to throw away if the issuer refuses. */
const MOST_AHEAD = 40;

function inParts<T, R>(items: T[], work: (part: T[]) => Promise<R>): Promise<R>[] {
  const parts = Array.from({ length: Math.ceil(items.length / PART_SIZE) }, (_, index) =>
    items.slice(index * PART_SIZE, (index + 1) * PART_SIZE),
  );
  return parts.map(work);
}

export class BatchWork {
  readonly #worker: Services['worker'];
  readonly #ending = new AbortController();
  readonly #urgent = { isUrgent: true, signal: this.#ending.signal };
  /** Requests for later batches, by key. They are neither stored nor sent, so dropping them costs nothing. */
  readonly #ahead = new Map<string, Promise<Started>[]>();

  constructor(worker: Services['worker']) {
    this.#worker = worker;
  }

  /** `count` new requests. It goes on with some of the `later` ones. */
  start(key: string, shelf: Shelf, tracing: boolean, count: number, later: number): Promise<Started[]> {
    const turn = { ...this.#urgent, isUrgent: false };
    const ahead = this.#ahead.get(key) ?? [];
    this.#ahead.set(key, ahead);
    const wanted = count + Math.min(later, MOST_AHEAD);
    while (ahead.length < wanted) {
      const size = Math.min(PART_SIZE, wanted - ahead.length);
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
