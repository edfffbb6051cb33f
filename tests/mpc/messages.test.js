// What a party refuses. The protocols are semi-honest: a change to a masked value goes unnoticed.

import { MpcSession, PqveilError } from 'pqveil/mpc';
import { describe, expect, test } from 'vitest';
import { flipped, withByte } from '../support/checks.js';
import { bodiesOf, PREFIX_BYTES } from './support/layout.js';
import {
  combine,
  connect,
  errorsOf,
  evaluate,
  evaluating,
  inputsOf,
  keysOf,
  network,
  opening,
  PROTOCOLS,
  prfOf,
  share,
} from './support/parties.js';
import { rewindable } from './support/rewind.js';

const FRAMING = {
  version: [(message) => withByte(message, 0, 2), 'unsupported-version'],
  kind: [(message) => withByte(message, 1, 25), 'wrong-kind'],
  protocol: [(message) => flipped(message, 16), 'wrong-scheme'],
  'start of the tag': [(message) => flipped(message, 24), 'request-mismatch'],
  'end of the tag': [(message) => flipped(message, 8 * PREFIX_BYTES - 1), 'request-mismatch'],
  empty: [() => new Uint8Array(), 'truncated'],
  shorter: [(message) => message.slice(0, -1), 'truncated'],
  longer: [(message) => Uint8Array.from(Buffer.concat([message, Buffer.of(0)])), 'malformed'],
};

const only = (sender, place, change) => (message, party, index) =>
  party === sender && index === place ? change(message) : message;

function expectBlame(errors, sender, code, what) {
  expect(errors[1 - sender], what).toBeInstanceOf(PqveilError);
  expect(errors[1 - sender], what).toMatchObject({ code, peer: sender });
}

/** The first and the last part of a kind, with their offsets in the message. */
function partsOf(body, kind) {
  let end = PREFIX_BYTES;
  const parts = body.map((part) => {
    end += part.length;
    return { kind: part.kind, start: end - part.length, end };
  });
  return parts.filter((part) => part.kind === kind).filter((_, i, all) => i === 0 || i === all.length - 1);
}

const copiers = {};
for (const protocol of PROTOCOLS) {
  const prf = await prfOf(protocol);
  copiers[protocol] = await rewindable(prf, await keysOf(prf));
}

describe.each(PROTOCOLS)('in a call of %s', (protocol) => {
  const copy = copiers[protocol];
  const { prf, keys } = copy();
  const inputs = inputsOf(prf, 2);
  const shared = share(prf, inputs);
  const expected = prf.evaluate({ keys, inputs });
  const messages = bodiesOf(prf, 2).flatMap((bodies, sender) =>
    bodies.map((body, index) => ({ sender, index, body })),
  );

  test('an undisturbed copy of the sessions works', async () => {
    expect(await evaluate(copy(), inputs)).toEqual(expected);
  });

  test.each(messages)('message $index of party $sender is checked', async ({ sender, index, body }) => {
    const changes = Object.entries(FRAMING);
    const refuses = (what, change) => changes.push([what, [change, 'inconsistent-peer']]);
    for (const { start, end } of partsOf(body, 'trits')) {
      refuses('a byte that is not five trits', (message) => withByte(message, start, 243));
      refuses('a trit in the padding', (message) => withByte(message, end - 1, 81));
    }
    for (const { start, end } of partsOf(body, 'extension')) {
      // The corrections, the hash of the choices, and the check.
      for (const at of [start, end - 51, end - 50, end - 1])
        refuses(`byte ${at}`, (message) => flipped(message, 8 * at));
    }
    for (const [what, [change, code]] of changes) {
      const pair = copy(only(sender, index, change));
      expectBlame(await errorsOf(evaluating(pair, shared)), sender, code, what);
      expect((await errorsOf(evaluating(pair, shared)))[1 - sender].code).toBe('session-ended');
    }
  });

  test('a change to the masked values, padding included, gives wrong outputs and no error', async () => {
    const { sender, index, body } = messages.findLast(({ body }) => body[0].kind === 'masked');
    const [{ start, end }] = partsOf(body, 'masked');
    const pair = copy(only(sender, index, (message) => message.fill(255, start, end)));
    expect(combine(prf, await Promise.all(evaluating(pair, shared)))).not.toEqual(expected);
  });

  test('a message of the call before is refused', async () => {
    let first;
    const pair = copy((message, party) => {
      if (party === 0) return message;
      first ??= message.slice();
      return pair.sent[1].length > bodiesOf(prf, 2)[1].length ? first : message;
    });
    expect(await evaluate(pair, inputs)).toEqual(expected);
    expectBlame(await errorsOf(evaluating(pair, shared)), 1, 'request-mismatch');
  });

  test('parties with different counts find out', async () => {
    const pair = copy();
    const calls = pair.sessions.map((session, party) =>
      prf.size ? session.preprocess({ count: 1 + party }) : session.evaluate({ inputs: inputs.slice(party) }),
    );
    const codes = (await errorsOf(calls)).map((error) => error?.code);
    expect(codes).toContain('request-mismatch');
    for (const code of codes) expect(['request-mismatch', 'peer-unavailable']).toContain(code);
  });
});

test('a later piece of an extension is checked too', async () => {
  const pair = copiers.f2f3(only(1, 1, (message) => flipped(message, 8 * (message.length - 100))));
  expectBlame(
    await errorsOf(evaluating(pair, share(pair.prf, inputsOf(pair.prf, 65)))),
    1,
    'inconsistent-peer',
  );
});

// Each of these has the right length, so only its tag gives it away.
describe('a true message in the wrong place is refused', () => {
  /** `substitute(sent)` arrives in place of party 1's message `index`. */
  async function expectRefused(protocol, index, substitute) {
    const pair = copiers[protocol](only(1, index, () => substitute(pair.sent)));
    expectBlame(
      await errorsOf(evaluating(pair, share(pair.prf, inputsOf(pair.prf, 1)))),
      1,
      'request-mismatch',
    );
  }

  test("the receiver's own", () => expectRefused('f2f3', 0, (sent) => sent[0][0]));
  test('the one before it in the call', () => expectRefused('circulant', 3, (sent) => sent[1][2]));

  test('that of another session under the same keys', async () => {
    const { prf, keys } = copiers.f2f3();
    const other = await connect(prf, keys);
    await evaluate(other, inputsOf(prf, 1));
    await expectRefused('f2f3', 0, () => other.sent[1][0]);
  });
});

test('a message over the limit is refused', async () => {
  const pair = copiers.f2f3(only(1, 0, () => new Uint8Array((16 << 20) + 1)));
  const [error] = await errorsOf(evaluating(pair, share(pair.prf, inputsOf(pair.prf, 1))));
  expect(error).toMatchObject({ code: 'too-large', peer: 1 });
});

describe('in an opening', () => {
  const { prf, keys } = copiers.f2f3();
  const open = (...where) => errorsOf(opening({ prf, keys, ...network(only(...where)) }));
  const CIPHERTEXTS_END = PREFIX_BYTES + 278_528;
  const flipAt = (at) => (message) => flipped(message, 8 * (at < 0 ? message.length + at : at));

  // Party 0 reads this greeting before it does any costly work.
  test.each(Object.entries(FRAMING))('a greeting is refused: %s', async (_, [change, code]) => {
    expectBlame(await open(1, 0, change), 1, code);
  });

  test('a changed nonce shows in the next message', async () => {
    expectBlame(await open(0, 0, flipAt(PREFIX_BYTES)), 0, 'request-mismatch');
  });

  test.each([
    ['short offers', 0, 1, ...FRAMING.shorter],
    [
      'a coefficient out of range',
      0,
      1,
      (message) => message.fill(255, PREFIX_BYTES, PREFIX_BYTES + 3),
      'inconsistent-peer',
    ],
    ['a long response', 1, 1, ...FRAMING.longer],
    ['a changed ciphertext', 1, 1, flipAt(PREFIX_BYTES), 'inconsistent-peer'],
    ['changed first trees', 1, 1, flipAt(CIPHERTEXTS_END), 'inconsistent-peer'],
    ['a changed first extension', 1, 1, flipAt(-100), 'inconsistent-peer'],
    ['changed second trees', 0, 2, flipAt(PREFIX_BYTES), 'inconsistent-peer'],
    ['a changed second extension', 0, 2, flipAt(-100), 'inconsistent-peer'],
  ])('a party refuses %s', async (_, sender, index, change, code) => {
    expectBlame(await open(sender, index, change), sender, code);
  });

  test.each([
    ['the same number', [0, 'f2f3'], [0, 'f2f3'], 'request-mismatch'],
    ['two protocols for one function', [0, 'f2f3'], [1, 'garbled'], 'wrong-scheme'],
    ['different n', [0, 'circulant', { n: 17, t: 5 }], [1, 'circulant', { n: 18, t: 5 }], 'request-mismatch'],
    ['different t', [0, 'circulant', { n: 17, t: 5 }], [1, 'circulant', { n: 17, t: 4 }], 'request-mismatch'],
  ])('parties with %s both find out', async (_, first, second, code) => {
    const { links } = network();
    const openings = [first, second].map(async ([party, protocol, size], index) => {
      const prf = await prfOf(protocol, size);
      return MpcSession.open({ prf, index: party, key: (await keysOf(prf))[0], link: links[index] });
    });
    expect(await errorsOf(openings)).toMatchObject(
      [first, second].map(([party]) => ({ code, peer: 1 - party })),
    );
  });
});
