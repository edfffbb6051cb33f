import { Readable } from 'node:stream';
import { Poll, tally } from 'pqveil/linkable/poll';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BallotsReader } from '../../../dist/linkable/poll/ballots-file.js';
import { defaultWorkers } from '../../../dist/linkable/poll/judges.js';
import { refusal } from '../../support/checks.js';
import { altered, fieldsOf, inPieces, newPoll, TERMS, votesOf } from './support/polls.js';

const { keys, ring, poll } = await newPoll();
const [alice, bob, carol] = keys.map((key, index) => poll.vote({ key, choice: index ? 'Park' : 'Café' }));
const aliceAgain = poll.vote({ key: keys[0], choice: 'Park' });
const elsewhere = (await Poll.create({ ...TERMS, ring })).vote({ key: keys[0], choice: 'Park' });

test.each([1, 3])('the first valid ballot with a tag counts, on %i threads', async (workers) => {
  const lines = [
    [altered(bob, { tag: fieldsOf(alice).tag }), 'invalid-signature'],
    [altered(alice, { number: 2 }), 'invalid-signature'],
    [''],
    [alice],
    [aliceAgain, 'duplicate', 4],
    [alice, 'duplicate', 4],
    [bob.slice(0, -1), 'damaged'],
    [`# ${carol}`],
    [elsewhere, 'another-poll'],
    [altered(bob, { number: 9 }), 'no-such-choice'],
    [bob],
    ['hello', 'damaged'],
    [bob, 'duplicate', 11],
    [carol],
  ];
  const ballots = lines.map(([text]) => text).join('\n');
  const progress = [];
  expect(await tally({ poll, ballots, workers, onProgress: (each) => progress.push(each) })).toEqual({
    pollId: poll.id,
    counts: TERMS.choices.map((choice, index) => ({ choice, votes: [1, 2, 0][index] })),
    counted: 3,
    refused: lines.flatMap(([, cause, firstLine], index) =>
      cause ? { line: index + 1, cause, firstLine } : [],
    ),
  });
  expect(progress.length).toBeGreaterThan(2);
  expect(progress.at(-1)).toEqual({ ballots: 12, bytes: ballots.length });
});

test.each([
  ['a Blob in UTF-16', (file) => new Blob([Buffer.from(`\ufeff${file}`, 'utf16le')])],
  ['a stream of text', (file) => Readable.from([file.slice(0, 99), file.slice(99)])],
])('it reads %s', async (_, wrap) => {
  const result = await tally({ poll, ballots: wrap(`${alice}\r\n${bob}\r\n`) });
  expect([votesOf(result), result.refused]).toEqual([[1, 1, 0], []]);
});

test.each([1, 4096, 1 << 20])('pieces of %i bytes give the same entries', async (size) => {
  const [a, b] = ['pqveil-ballot:a', 'pqveil-ballot:b'];
  const file = `\ufeff${a}\r\n\r\n${a.slice(0, 9)}${b}\r\ufeff${b}\n \n${'x'.repeat(40_000)}${a}\n#${a}\n\0\0${b}`;
  const [reader, entries] = [new BallotsReader(), []];
  for await (const piece of inPieces(file, size)) entries.push(...reader.read(piece));
  expect([...entries, ...reader.end()].map(({ line, text }) => `${line} ${text}`)).toEqual([
    `1 ${a}`,
    '3 pqveil-ba',
    `3 ${b}`,
    `4 ${b}`,
    '6 ?',
    `6 ${a}`,
    `8 ${b}`,
  ]);
});

test('it reads only a little ahead, and a signal stops it and closes the stream', async () => {
  let [read, close] = [0];
  const closed = new Promise((resolve) => {
    close = resolve;
  });
  async function* endless() {
    try {
      for (; ; read++) yield `${alice}\n`;
    } finally {
      close();
    }
  }
  const controller = new AbortController();
  const options = { poll, workers: 1, signal: controller.signal, onProgress: () => controller.abort() };
  await refusal(() => tally({ ...options, ballots: endless() }), 'aborted');
  await closed;
  expect(read).toBeLessThan(30);
});

test('a stream that breaks or was read before gives no result', async () => {
  async function* broken() {
    yield `${alice}\n`;
    throw new Error('reset');
  }
  const ballots = broken();
  await refusal(() => tally({ poll, ballots }), 'read-failed', /reset/);
  await refusal(() => tally({ poll, ballots }), 'read-failed', /already/);
  await refusal(() => tally({ poll, ballots: [alice, bob] }), 'invalid-argument', /line ends/);
  await refusal(() => tally({ poll: poll.toText(), ballots: '' }), 'invalid-argument', /Poll/);
  expect(await tally({ poll, ballots: '' })).toMatchObject({ counted: 0, refused: [] });
});

test('a large ring gets fewer threads than there are cores', () => {
  const os = process.getBuiltinModule('node:os');
  vi.spyOn(os, 'availableParallelism').mockReturnValue(16);
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(2 ** 31);
  onTestFinished(() => vi.restoreAllMocks());
  expect([1000, 2 ** 21].map(defaultWorkers)).toEqual([16, 2]);
});
