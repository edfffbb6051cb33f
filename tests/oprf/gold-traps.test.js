// A trap may come after a check has failed or an answer has been computed, so the state that it used must never run again.

import { OprfKey } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { connectedGold, prepare } from './support/gold.js';

let trappingExport;

/** The export, except that it traps once after its work if it is the `trappingExport`. */
const withTrap =
  (name, run) =>
  (...args) => {
    const result = run(...args);
    if (name !== trappingExport) return result;
    trappingExport = undefined;
    throw new WebAssembly.RuntimeError('unreachable');
  };

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    const entries = Object.entries(instance.exports);
    const wrapped = entries.map(([name, value]) => [
      name,
      typeof value === 'function' ? withTrap(name, value) : value,
    ]);
    return Object.defineProperty(instance, 'exports', { value: Object.fromEntries(wrapped) });
  },
});

const key = await OprfKey.generate({ mode: 'gold' });

async function expectEndedByTrap(name, session, step) {
  trappingExport = name;
  await refusal(step, 'internal');
  expect(session.isOpen).toBe(false);
  await refusal(step, 'session-ended');
}

test('a trap while the server answers the masked inputs ends its session', async () => {
  const pair = await connectedGold(key);
  prepare(pair, 1);
  const { request } = pair.client.query({ inputs: ['a'] });
  await expectEndedByTrap('respond_in_session', pair.server, () => pair.server.respond(request));
});

test("a trap while the client checks a commitment or the last proof ends the client's session", async () => {
  const { client, server } = await connectedGold(key);
  const response = server.respond(client.prepare({ count: 1 }));
  await expectEndedByTrap('advance_batch', client, () => client.advance(response));

  const pair = await connectedGold(key);
  prepare(pair, 1);
  const batch = pair.client.query({ inputs: ['a'] });
  const answer = pair.server.respond(batch.request);
  await expectEndedByTrap('finalize', pair.client, () => batch.finalize(answer));
});
