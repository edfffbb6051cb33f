// A correlation is a one-time pad for an input.

import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import {
  CIRCULANT,
  combine,
  errorsOf,
  inputsOf,
  isOprf,
  keysOf,
  preprocess,
  prfOf,
  share,
} from './support/parties.js';
import { rewindable } from './support/rewind.js';

describe.each(CIRCULANT)('correlations of %s', async (protocol) => {
  const prf = await prfOf(protocol);
  const keys = await keysOf(prf);
  const copy = await rewindable(prf, keys);
  const inputs = inputsOf(prf, 2);
  const [shared, expected] = [share(prf, inputs), prf.evaluate({ keys, inputs })];

  const spending = ({ sessions }, batch) =>
    sessions.map((session, party) => session.evaluate({ ...shared[party], correlations: batch[party] }));
  const expectWorks = async (calls) => expect(combine(prf, await Promise.all(calls))).toEqual(expected);

  async function expectRefused(pair, batch, code) {
    pair.takeSent();
    expect(await errorsOf(spending(pair, batch))).toMatchObject([{ code }, { code }]);
    expect(pair.sent).toEqual([[], []]);
  }

  test('work once, in any order', async () => {
    const pair = copy();
    const [first, second] = [await preprocess(pair, 2), await preprocess(pair, 2)];
    await expectWorks(spending(pair, second));
    await expectRefused(pair, second, 'already-used');
    await expectWorks(spending(pair, first));
  });

  test('cannot be spent by two calls at once, and a call that is turned away spends none', async () => {
    const pair = copy();
    const [first, second] = [await preprocess(pair, 2), await preprocess(pair, 2)];
    const [running, again, other] = [first, first, second].map((batch) => spending(pair, batch));
    const codes = (await errorsOf([...again, ...other])).map(({ code }) => code);
    expect(codes).toEqual(['already-used', 'already-used', 'busy', 'busy']);
    await expectWorks(running);
    await expectWorks(spending(pair, second));
  });

  test("are refused in another session, and in the peer's", async () => {
    const pair = copy();
    const batch = await preprocess(pair, 2);
    await expectRefused(copy(), batch, 'wrong-session');
    await expectRefused(pair, batch.toReversed(), 'wrong-session');
    await expectWorks(spending(pair, batch));
  });

  test("do not pair with the peer's other batch, and the attempt ends the session", async () => {
    const pair = copy();
    const mixed = [(await preprocess(pair, 2))[0], (await preprocess(pair, 2))[1]];
    expect(await errorsOf(spending(pair, mixed))).toMatchObject([
      { code: 'request-mismatch', peer: 1 },
      { code: isOprf(prf) ? 'peer-unavailable' : 'request-mismatch', peer: 0 },
    ]);
    await expectRefused(pair, mixed, 'session-ended');
  });

  test('cannot be used once disposed of, copied or forged', async () => {
    const pair = copy();
    const batch = await preprocess(pair, 2);
    await expectRefused(pair, structuredClone(batch), 'invalid-argument');
    await expectRefused(pair, [], 'invalid-argument');
    await expectRefused(
      pair,
      batch.map((each) => Object.create(each)),
      'already-used',
    );
    for (const each of batch) each.dispose();
    await expectRefused(pair, batch, 'already-used');
  });

  test('survive a bad argument', async () => {
    const pair = copy();
    const batch = await preprocess(pair, 2);
    const evaluate = (options) => () =>
      pair.sessions[1].evaluate({ inputs, correlations: batch[1], ...options });
    await refusal(evaluate({ inputs: inputs.slice(1) }), 'invalid-argument', /exactly 2/);
    await refusal(evaluate({ inputs: [...inputs, ...inputs] }), 'invalid-argument', /exactly 2/);
    await refusal(evaluate({ inputs: [inputs[0], inputs[1].map(() => 255)] }), 'malformed');
    await refusal(evaluate({ signal: {} }), 'invalid-argument');
    await refusal(evaluate({ signal: AbortSignal.abort() }), 'aborted');
    for (const [count, code] of [
      [0, 'invalid-argument'],
      [1.5, 'invalid-argument'],
      ['2', 'invalid-argument'],
      [prf.maxBatch + 1, 'too-large'],
    ])
      await refusal(() => pair.sessions[1].preprocess({ count }), code);
    if (isOprf(prf))
      await refusal(() => pair.sessions[0].evaluate({ inputs, correlations: batch[0] }), 'unknown-option');
    await expectWorks(spending(pair, batch));
  });
});
