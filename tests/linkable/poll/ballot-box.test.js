import { openBallotBox } from 'pqveil/linkable/poll';
import { describe, expect, test } from 'vitest';
import { open, useDatabases } from '../../stores/support/databases.js';
import { refusal } from '../../support/checks.js';
import { altered, fieldsOf, newPoll, recordsIn } from './support/polls.js';

const { sqlite, postgres } = useDatabases();
const { keys, poll } = await newPoll();
const [alice, bob, carol] = keys.map((key) => poll.vote({ key, choice: 'Café' }));
const aliceAgain = poll.vote({ key: keys[0], choice: 'Park' });
const { tag } = fieldsOf(alice);

const boxOf = (records, lines, more) =>
  openBallotBox({ poll, records, append: (line) => lines.push(line), ...more });
const distinct = (lines) => [...new Set(lines)].sort();
const linesOf = (...ballots) => distinct(ballots.map((ballot) => `${ballot}\n`));

describe.each([sqlite, postgres])('$name', ({ newPlace }) => {
  test('two servers take one ballot for each tag, and a third recovers what they could not write', async () => {
    const [place, lines] = [await newPlace(), []];
    const start = async (more) => boxOf(await open(place, { timeoutMs: 60_000 }), lines, more);
    const [first, second] = [await start(), await start()];
    const casts = [first.cast(alice), second.cast(aliceAgain), second.cast(bob)];
    const outcomes = (await Promise.allSettled(casts)).map(({ reason }) => reason?.code ?? 'accepted');
    expect(outcomes.toSorted()).toEqual(['accepted', 'accepted', 'already-used']);
    const winner = outcomes[0] === 'accepted' ? alice : aliceAgain;
    expect(distinct(lines)).toEqual(linesOf(winner, bob));

    const full = await start({ append: () => Promise.reject(new Error('The disk is full.')) });
    await expect(full.cast(carol)).rejects.toThrow('disk');
    expect(await (await start()).recover()).toBe(0);
    expect(distinct(lines)).toEqual(linesOf(winner, bob, carol));
  });
});

/** Runs a cast in a process that dies before its write number `fatal`, and gives what outlives it. */
async function crashAt(fatal) {
  const [records, lines] = [recordsIn(), []];
  let writes = 0;
  const mortal = (write) => async (value) =>
    writes++ < fatal ? write(value) : Promise.reject(new Error('Dead'));
  const dying = { ...records, record: mortal(records.record), forget: mortal(records.forget) };
  const box = await boxOf(dying, lines, { append: mortal((line) => lines.push(line)) });
  const isAccepted = await box.cast(alice).then(Boolean, () => false);
  return { records, lines, isAccepted };
}

// Thirteen pieces and the list come first, then the claim, the append, the mark and the removals.
test.each([0, 13, 14, 15, 16, 17, 18])(
  'after a crash at write %i, the file and the box agree',
  async (fatal) => {
    const { records, lines, isAccepted } = await crashAt(fatal);
    expect(isAccepted).toBe(fatal >= 17);
    const box = await boxOf(records, lines);
    const isClaimed = fatal >= 15;
    expect(distinct(lines)).toEqual(isClaimed ? linesOf(alice) : []);
    expect(await box.cast(aliceAgain).then(Boolean, () => false)).toBe(!isClaimed);
    expect(distinct(lines)).toEqual(linesOf(isClaimed ? alice : aliceAgain));
  },
);

test('a second vote writes the first, if that had failed', async () => {
  const lines = [];
  const appends = [() => Promise.reject(new Error('full')), (line) => lines.push(line)];
  const box = await boxOf(recordsIn(), lines, { append: (line) => appends.shift()(line) });
  await expect(box.cast(alice)).rejects.toThrow('full');
  await refusal(() => box.cast(aliceAgain), 'already-used');
  expect(lines).toEqual(linesOf(alice));
});

test('a double click appends once, and leaves three small records', async () => {
  const [stored, lines] = [new Map(), []];
  const box = await boxOf(recordsIn(stored), lines);
  const receipts = await Promise.all([box.cast(alice), box.cast(` ${alice}\r\n`)]);
  expect(receipts.map(({ isReplay }) => isReplay).sort()).toEqual([false, true]);
  expect(lines).toEqual(linesOf(alice));
  expect(new Set([...stored.values()].map(({ length }) => length))).toEqual(new Set([1, 32, 34]));
});

test('the handler gives a retry the first answer, and refuses the rest', async () => {
  const [records, lines, errors] = [recordsIn(), [], []];
  const { handle } = await boxOf(records, lines, { onError: (error) => errors.push(error.message) });
  async function post(body, method = 'POST') {
    const response = await handle(new Request('https://club.example/ballots', { method, body }));
    return { status: response.status, ...(await response.json()) };
  }
  expect(await post(altered(bob, { tag }))).toMatchObject({ status: 400, code: 'invalid-token' });
  for (const _ of [1, 2]) expect(await post(alice)).toEqual({ status: 200, tag, choice: 'Café' });
  expect(await post(aliceAgain)).toMatchObject({ status: 409, code: 'already-used' });
  expect(await post(`${bob}\n${carol}`)).toMatchObject({ status: 413 });
  expect(await post(undefined, 'GET')).toMatchObject({ status: 405 });
  records.record = () => Promise.reject(new Error('db.internal is down'));
  expect(await post(bob)).toMatchObject({ status: 503, message: expect.not.stringContaining('db.') });
  expect([lines, errors]).toEqual([linesOf(alice), ['db.internal is down']]);
});
