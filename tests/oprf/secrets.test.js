import { randomBytes } from 'node:crypto';
import { createOprfHandler, fetchOprf, OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { expect, test, vi } from 'vitest';
import { expectRedacted, hex, refusal } from '../support/checks.js';
import { isInMemory, memories } from '../support/memory.js';
import { connected, exchange, MODES, numbered } from './support/oprf.js';

/** The stack comes first in memory, and grows down from here. */
const STACK_TOP = 1 << 20;
/** The frames of the export and of `reply`, which hold only pointers and are not scrubbed. */
const OUTER_FRAME_BYTES = 512;
const PAINT = 0xa5;

async function holders() {
  const key = await OprfKey.generate({ mode: 'am' });
  const { client, server } = await connected(key);
  return {
    OprfKey: key,
    OprfSession: client,
    OprfServerSession: server,
    OprfQuery: client.query({ inputs: ['a'] }),
  };
}

// This comes first, since memory never shrinks.
test('large batches go in pieces, so memory does not grow with them', async () => {
  const key = await OprfKey.generate({ mode: 'am-trusted-client' });
  const handler = createOprfHandler({ key, allow: () => true, trustClients: true });
  const fetch = (url, init) => handler(new Request(url, init));
  async function memoryAfter(count) {
    const inputs = numbered(count);
    const outputs = await fetchOprf({ url: 'http://localhost/', fetch, mode: key.mode, inputs });
    expect(outputs.map(hex)).toEqual(
      key
        .evaluateBatch(numbered(5 * count))
        .slice(0, count)
        .map(hex),
    );
    return memories[0].buffer.byteLength;
  }
  // Both sessions switch to silent transfers.
  const before = await memoryAfter(2000);
  expect(await memoryAfter(5000)).toBe(before);
});

test('secrets print as redacted, and sessions and queries cannot be copied', async () => {
  for (const [name, holder] of Object.entries(await holders())) {
    expectRedacted(holder, name);
    for (const copy of [structuredClone(holder), { ...holder }]) {
      expect(Object.keys(copy).filter((field) => !['mode', 'id', 'keyId'].includes(field))).toEqual([]);
    }
    if (name === 'OprfKey') continue;
    expect([holder.toBytes, holder.toText, holder.constructor.fromBytes]).toEqual(Array(3).fill(undefined));
  }
});

test('nothing works once it is disposed of, but a session outlives its key', async () => {
  const { OprfKey: key, OprfSession: client, OprfServerSession: server, OprfQuery: query } = await holders();
  const expected = key.evaluateBatch(['b']);
  const response = server.respond(query.request);
  key.dispose();
  expect(exchange({ client, server }, ['b'])).toEqual(expected);
  for (const holder of [key, client, server, query]) holder[Symbol.dispose]();
  expect([client.isOpen, server.isOpen]).toEqual([false, false]);
  for (const use of [
    () => key.evaluateBatch([]),
    () => key.derive('a'),
    () => key.respond(query.request),
    () => key.accept(client.request),
    () => key.toBytes(),
    () => client.query({ inputs: [] }),
    () => client.connect(server.response),
    () => server.respond(query.request),
    () => query.finalize(response),
  ]) {
    await refusal(use, 'disposed');
  }
});

test('disposing wipes each state that JavaScript holds', async () => {
  // Every state is put in a WeakMap, out of the console's sight.
  const set = vi.spyOn(WeakMap.prototype, 'set');
  const made = await holders();
  const states = set.mock.calls.map(([, value]) => value).filter((value) => value instanceof Uint8Array);
  set.mockRestore();
  const live = () => states.filter((bytes) => bytes.some(Boolean)).length;
  // One for each holder, and the server's copy of the key.
  expect(live()).toBe(5);
  for (const holder of Object.values(made)) holder.dispose();
  expect(live()).toBe(0);
});

test.each(MODES)('no step under %s leaves a secret in memory, or anything on the stack', async (mode) => {
  const key = await OprfKey.generate({ mode });
  const input = randomBytes(32);
  const inputs = [input];
  const secrets = [key.toBytes().subarray(3, 35), input, key.evaluate(input)];
  const stack = () => new Uint8Array(memories[0].buffer, 0, STACK_TOP - OUTER_FRAME_BYTES);

  async function step(action) {
    stack().fill(PAINT);
    const result = await action();
    // A call that went deeper than the scrub would leave something that is neither paint nor zero.
    const touched = stack().subarray(stack().findIndex((byte) => byte !== PAINT));
    expect(touched.length).toBeGreaterThan(64 << 10);
    expect(touched.findIndex((byte) => byte !== 0 && byte !== PAINT)).toBe(-1);
    expect(secrets.filter(isInMemory)).toEqual([]);
    return result;
  }

  await step(() => key.derive(input).evaluate(input));
  const client = await step(() => OprfSession.create({ mode }));
  const server = await step(() => key.accept(client.request));
  await step(() => client.connect(server.response));
  const batch = await step(() => client.query({ inputs }));
  const answer = await step(() => server.respond(batch.request));
  await step(() => batch.finalize(answer));
  if (mode === 'am-trusted-client') return;
  const query = await step(() => OprfQuery.create({ mode, inputs }));
  const response = await step(() => key.respond(query.request));
  await step(() => query.finalize(response));
});
