import { MemberKey } from 'pqveil/linkable';
import { openBallotBox, Poll, tally } from 'pqveil/linkable/poll';
import { expect, test } from 'vitest';
import { refusal } from '../../support/checks.js';
import { readFixture } from '../../support/fixtures.js';
import { recordsIn, TERMS, votesOf } from './support/polls.js';

const { text } = readFixture('poll');
const poll = await Poll.fromText(text.file);

test('a stored poll keeps its id, and its stored ballots count', async () => {
  expect(poll).toMatchObject({ ...TERMS, id: text.id });
  expect(poll.toText()).toBe(text.file);
  const result = await tally({ poll, ballots: text.ballots });
  expect([votesOf(result), result.refused]).toEqual([[1, 1, 0], []]);
});

test("a box's stored records give back an unwritten ballot, and refuse a second vote", async () => {
  const stored = text.records.map((record) => record.split(' '));
  const records = recordsIn(new Map(stored.map(([name, value]) => [name, Buffer.from(value, 'base64')])));
  const lines = [];
  const box = await openBallotBox({ poll, records, append: (line) => lines.push(line) });
  const key = await MemberKey.fromText(text.secretKey);
  await refusal(() => box.cast(poll.vote({ key, choice: 'Park' })), 'already-used');
  expect(lines).toEqual([`${text.ballots.split('\n')[1]}\n`]);
});
