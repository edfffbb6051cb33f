import { statSync } from 'node:fs';
import { MemberKey } from 'pqveil/linkable';
import { Poll } from 'pqveil/linkable/poll';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const { json, run, read, write, path } = shellIn(temporaryFolders()());
const CREATE = 'poll create --question Lunch? --choice Soup --choice Pie --origin https://club.example';

const alice = await json('keygen member --out alice');
const bob = await MemberKey.generate();
write('club.ring', `\ufeff# The club\r\n${read('alice.pub')}“${bob.publicKey.toText()}”\r\n`);
const created = await json(`${CREATE} --ring club.ring --out lunch.poll`);
const poll = await Poll.fromText(read('lunch.poll'));
const ballot = (await run('poll vote lunch.poll --key alice.key --choice Pie')).stdout;

test('a member key, its ring and a poll are described', async () => {
  expect(alice).toMatchObject({ status: 0, type: 'member', secret: true });
  expect(statSync(path('alice.key')).mode & 0o777).toBe(0o600);
  expect(await json('inspect club.ring')).toMatchObject({
    ringId: poll.ring.id,
    members: expect.arrayContaining([alice.keyId, bob.publicKey.keyId]),
  });
  expect(created).toMatchObject({ pollId: poll.id, choices: ['Soup', 'Pie'], size: 2 });
  expect({ ...(await json('inspect lunch.poll')), pollFile: 'lunch.poll' }).toEqual(created);
});

test('a tally exits with 0 only if every ballot counts', async () => {
  write('ballots.txt', `${ballot}${poll.vote({ key: bob, choice: 'Pie' })}\n`);
  expect(await json('poll tally lunch.poll ballots.txt')).toMatchObject({
    status: 0,
    counted: 2,
    refused: [],
  });
  expect(await run('poll tally lunch.poll -', { input: `${ballot}\x1b[2J\n${ballot}` })).toEqual({
    status: 1,
    stdout: expect.stringMatching(
      /\n0 {2}Soup\n1 {2}Pie\n\nline 2: damaged[\w ,]+\nline 3: duplicate of line 1\n$/,
    ),
    stderr: '',
  });
});

test.each([
  ['keygen member --out alice --force', 'exists', "a member's secret key"],
  [`${CREATE} --ring club.ring --out lunch.poll --force`, 'exists', 'holds a poll'],
  ['poll vote lunch.poll --key alice.pub --choice Pie', 'wrong-kind', 'a public member key'],
  [
    'poll vote lunch.poll --key alice.key --choice Pie --origin https://b.example',
    'forbidden',
    'club.example',
  ],
  ['poll tally lunch.poll absent', 'read-failed', 'Cannot read absent'],
])('"%s" fails with %s', async (line, code, cause) => {
  expect(await json(line)).toEqual({ status: 3, code, message: expect.stringContaining(cause) });
});
