// Three parties in one process, with their stores and messages in view.
import { localLinks, Party, PqveilError } from 'pqveil/threshold';
import { expect } from 'vitest';
import { times } from './formats.js';

export const SETUP = { operation: 'setup' };
export const REFRESH = { operation: 'refresh' };
export const PUBLIC_KEY = { operation: 'public-key', users: ['alice'] };
export const EXPORT = { operation: 'export', users: ['alice'] };
export const SIGN = { operation: 'sign', users: ['alice'], digests: [new Uint8Array(32).fill(7)] };

/** Local links and stores use only microtasks, so by then every party has done all that it can. */
export const quiet = () => new Promise(setImmediate);

export class MemoryStore {
  constructor(share) {
    this.share = share;
  }

  async load() {
    return this.share;
  }

  async save(share) {
    this.share = share.slice();
  }
}

export class Trio {
  /** From these stored shares, or empty. */
  static async open(shares = []) {
    const trio = new Trio();
    trio.stores = times(3, (index) => new MemoryStore(shares[index]));
    trio.parties = await Promise.all(
      trio.stores.map((store, index) => Party.open({ index, store, allowExport: true })),
    );
    return trio;
  }

  static async setUp() {
    const trio = await Trio.open();
    await trio.run(SETUP);
    return trio;
  }

  get shares() {
    return this.stores.map(({ share }) => share);
  }

  /**
   * Each party's `{ value }` or `{ error }`, for one request or a list of three. `sent` then lists the messages.
   * `alter({ from, to, round, message })` may give another message, and `wrap(link, index)` another link.
   */
  attempt(request, { alter, wrap, ...options } = {}) {
    const sent = [];
    this.sent = sent;
    const links = localLinks(3).map((link, from) => ({
      ...link,
      send(to, message) {
        const entry = { from, to, round: message[3], message: new Uint8Array(message) };
        sent.push(entry);
        link.send(to, alter?.(entry) ?? message);
      },
    }));
    const outcomes = this.parties.map((party, index) =>
      party
        .run({
          request: request[index] ?? request,
          link: wrap?.(links[index], index) ?? links[index],
          ...options,
        })
        .then(
          (value) => ({ value }),
          (error) => ({ error }),
        ),
    );
    return Promise.all(outcomes);
  }

  /** The three results. */
  async run(request, options) {
    const outcomes = await this.attempt(request, options);
    for (const { error } of outcomes) if (error) throw error;
    return outcomes.map(({ value }) => value);
  }
}

/** The stores after a refresh whose acknowledgements were all spoilt, so that each holds two epochs. */
export async function withPendingEpoch(shares) {
  const trio = await Trio.open(shares);
  await trio.attempt(REFRESH, { alter: ({ round }) => (round === 5 ? new Uint8Array() : undefined) });
  return trio.shares;
}

export function expectFailure({ error }, code, { peer, message = /./ } = {}) {
  expect(error).toBeInstanceOf(PqveilError);
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
  if (peer !== undefined) expect(error.peer).toBe(peer);
}
