// A failure ends a session, and opening one for each failure would take minutes. So tests copy a session's state,
// which the package never allows, since a copy repeats the original's pads.

import { MpcSession } from 'pqveil/mpc';
import { vi } from 'vitest';
import { Connection } from '../../../dist/mpc/connection.js';
import { INTERNAL } from '../../../dist/shared/core.js';
import { connect, network } from './parties.js';

/** The result of `action`, and the secret arrays that it left, which are kept in a WeakMap. */
export async function withSecrets(action) {
  const set = vi.spyOn(WeakMap.prototype, 'set');
  try {
    const result = await action();
    return [result, set.mock.calls.map(([, value]) => value).filter((value) => value instanceof Uint8Array)];
  } finally {
    set.mockRestore();
  }
}

/** Opens one pair of sessions, and gives a function that makes unused copies of it on a new network. */
export async function rewindable(prf, keys) {
  // Party 0 sends the opening's last message, and so finishes first.
  const [, states] = await withSecrets(() => connect(prf, keys));
  return (alter, timeoutMs = 120_000) => {
    const wires = network(alter);
    const sessions = wires.links.map((link, party) => {
      const connection = new Connection(link, timeoutMs);
      return new MpcSession(INTERNAL, prf, party, connection, states[party].slice());
    });
    return { prf, keys, sessions, ...wires };
  };
}
