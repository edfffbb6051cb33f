/** The authorised requests that a party has in flight. */

import { PqveilError } from '../../shared/checks/error.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import { MAX_USERS } from '../request.ts';
import type { Call } from '../wire.ts';

/** Each has connections to the peers. */
const MAX_REQUESTS = 16;
/** Memory and the length of a round grow with the users. With room for two full batches, small ones cannot starve one. */
const MAX_USERS_IN_FLIGHT = 2 * MAX_USERS;

const busy = (problem: string) => new PqveilError('busy', `${problem} Try again.`);

export class Workload {
  readonly #running = new Map<string, Promise<unknown>>();
  #users = 0;

  /**
   * Starts `run` if there is room for the call. One is never queued: each party would have its own order, and they
   * could wait for each other.
   */
  admit<T>({ id, request }: Call, run: () => Promise<T>): Promise<T> {
    const name = toHex(id);
    const users = 'users' in request ? request.users.length : 0;
    if (this.#running.has(name)) throw busy('A request with this id is running.');
    if (this.#running.size >= MAX_REQUESTS) throw busy(`This party runs ${MAX_REQUESTS} requests at once.`);
    if (this.#users + users > MAX_USERS_IN_FLIGHT)
      throw busy(`This party works for ${MAX_USERS_IN_FLIGHT} users at once, and has ${this.#users}.`);
    this.#users += users;
    const running = run().finally(() => {
      this.#running.delete(name);
      this.#users -= users;
    });
    this.#running.set(name, running);
    return running;
  }

  /** Resolves once the requests in flight have ended. */
  async ended(): Promise<void> {
    await Promise.allSettled(this.#running.values());
  }
}
