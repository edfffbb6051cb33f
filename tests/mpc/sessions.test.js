// How a session ends, and what it leaves behind.

import { localLinks, MpcSession } from 'pqveil/mpc';
import { expect, test, vi } from 'vitest';
import { expectRedacted, refusal } from '../support/checks.js';
import { isInMemory } from '../support/memory.js';
import {
  connect,
  errorsOf,
  evaluate,
  evaluating,
  inputsOf,
  keysOf,
  preprocess,
  prfOf,
  share,
} from './support/parties.js';
import { keyCandidates } from './support/reference.js';
import { rewindable, withSecrets } from './support/rewind.js';
import { pack } from './support/vectors.js';

const prf = await prfOf('f2f3');
const keys = await keysOf(prf);
const copy = await rewindable(prf, keys);
const inputs = inputsOf(prf, 1);
const expected = prf.evaluate({ keys, inputs });
const never = () => new Promise(() => {});

test.each([
  ['is silent', {}, /within 20 ms/],
  ['takes no message', { send: never }, /within 20 ms/],
  ['refuses the connection', { receive: () => Promise.reject(new Error('refused')) }, /cannot be reached/],
])('an opening names a peer that %s, and closes the link', async (_, methods, message) => {
  const link = { send() {}, receive: never, close: vi.fn(), ...methods };
  const [error] = await errorsOf([MpcSession.open({ prf, index: 0, key: keys[0], link, timeoutMs: 20 })]);
  expect(error).toMatchObject({ code: 'peer-unavailable', peer: 1, message: expect.stringMatching(message) });
  expect(link.close.mock.calls).toEqual([[error]]);
});

test('a call names a slow peer, and the session ends for both', async () => {
  const { sessions } = copy(undefined, 20);
  for (const [party, session] of sessions.entries()) {
    expect(await errorsOf([session.evaluate({ inputs })])).toMatchObject([
      { code: 'peer-unavailable', peer: 1 - party },
    ]);
    await refusal(() => session.evaluate({ inputs }), 'session-ended');
  }
});

test('a signal aborts an opening, and a call that waits', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const [session] = copy().sessions;
  const calls = [
    MpcSession.open({ prf, index: 0, key: keys[0], link: localLinks(2)[0], signal }),
    session.evaluate({ inputs, signal }),
  ];
  setTimeout(() => controller.abort());
  expect(await errorsOf(calls)).toMatchObject([{ code: 'aborted' }, { code: 'aborted' }]);
  await refusal(() => session.evaluate({ inputs }), 'session-ended');
});

test('a second call at once is turned away, and harms nothing', async () => {
  const pair = copy();
  const running = evaluate(pair, inputs);
  await refusal(() => pair.sessions[0].evaluate({ inputs }), 'busy');
  expect([await running, await evaluate(pair, inputs)]).toEqual([expected, expected]);
});

test('sessions that run at once do not mix', async () => {
  const batches = [inputs, inputsOf(prf, 3).slice(1)];
  expect(await Promise.all(batches.map((batch) => evaluate(copy(), batch)))).toEqual(
    batches.map((batch) => prf.evaluate({ keys, inputs: batch })),
  );
});

test('a bad argument sends nothing, and the session goes on', async () => {
  const pair = copy();
  const [session] = pair.sessions;
  for (const [options, code] of [
    [undefined, 'invalid-argument'],
    [{}, 'invalid-argument'],
    [{ inputs: [] }, 'invalid-argument'],
    [{ inputs: inputs[0] }, 'invalid-argument'],
    [{ inputs: ['text'] }, 'invalid-argument'],
    [{ inputs: Array(1) }, 'invalid-argument'],
    [{ inputs: [inputs[0].subarray(1)] }, 'invalid-argument'],
    [{ inputs: Array(prf.maxBatch + 1).fill(inputs[0]) }, 'too-large'],
    [{ inputs, correlations: {} }, 'unknown-option'],
    [{ inputs, signal: new AbortController() }, 'invalid-argument'],
    [{ inputs, signal: AbortSignal.abort() }, 'aborted'],
  ])
    await refusal(() => session.evaluate(options), code);
  await refusal(() => session.preprocess({ count: 1 }), 'invalid-argument', /needs no preprocessing/);
  expect(pair.sent).toEqual([[], []]);
  expect(await evaluate(pair, inputs)).toEqual(expected);
});

test('a call neither changes its inputs nor reads them later', async () => {
  const shared = share(prf, inputs);
  const before = structuredClone(shared);
  const calls = evaluating(copy(), shared);
  expect(shared).toEqual(before);
  for (const each of shared) each.inputs[0].fill(0);
  expect([prf.combine((await Promise.all(calls)).flat())]).toEqual(expected);
});

test('secrets are redacted, stay out of the module between calls, and are wiped by disposal', async () => {
  const prf = await prfOf('circulant');
  const [{ pair, batch }, secrets] = await withSecrets(async () => {
    const pair = await connect(prf);
    return { pair, batch: await preprocess(pair, 1) };
  });
  const holders = { KeyShare: pair.keys[0], MpcSession: pair.sessions[0], Correlations: batch[0] };
  for (const [name, holder] of Object.entries(holders)) {
    expectRedacted(holder, name);
    expect('toBytes' in holder).toBe(name === 'KeyShare');
  }

  const inputs = inputsOf(prf, 1);
  const [shared, expected] = [share(prf, inputs), prf.evaluate({ keys: pair.keys, inputs })];
  const expanded = pair.keys.flatMap((key) => [
    key.toBytes().subarray(7, 39),
    pack(2, keyCandidates(key)[0]),
  ]);
  // A session outlives its key.
  for (const key of pair.keys) key.dispose();
  const outputs = (await Promise.all(evaluating(pair, shared))).flat();
  expect([...expanded, ...outputs, ...shared.flatMap((each) => each.inputs)].filter(isInMemory)).toEqual([]);
  expect([prf.combine(outputs)]).toEqual(expected);

  const live = () => secrets.filter((bytes) => bytes.some(Boolean)).length;
  expect(live()).toBe(4);
  pair.sessions[0][Symbol.dispose]();
  await refusal(() => pair.sessions[0].preprocess({ count: 1 }), 'disposed');
  // The failure wipes the other session. Each takes its unspent correlations along.
  await refusal(() => pair.sessions[1].preprocess({ count: 1 }), 'peer-unavailable', /has left/);
  expect(live()).toBe(0);
});
