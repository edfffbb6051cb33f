// The usual requests, and three parties to run them.
import { PqveilError } from 'pqveil/threshold';
import { expect } from 'vitest';
import { Group } from './group.js';

export { MemoryStore } from './group.js';

export const SETUP = { operation: 'setup' };
export const REFRESH = { operation: 'refresh' };
export const PUBLIC_KEY = { operation: 'public-key', users: ['alice'] };
export const EXPORT = { operation: 'export', users: ['alice'] };
export const SIGN = { operation: 'sign', users: ['alice'], digests: [new Uint8Array(32).fill(7)] };

/** Local links and stores use only microtasks, so by then every party has done all that it can. */
export const quiet = () => new Promise(setImmediate);

export const Trio = {
  /** From these stored shares, or empty. */
  open: (shares) => Group.open(shares, 3),

  async setUp() {
    const trio = await Trio.open();
    await trio.run(SETUP);
    return trio;
  },
};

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
