import { readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const statuses = ({ keys }) => keys.map(({ status }) => status);

test('keys overlap, end when told to, and keep their secrets until pruned', async () => {
  const { json, read, path } = shellIn(newFolder());
  expect(statuses(await json('rotate keys --scheme mayo1-short'))).toEqual(['active']);
  const [next, first] = (await json('rotate keys --overlap 2d')).keys;
  expect(next).toMatchObject({ status: 'pending', scheme: 'mayo1-short' });
  expect(Date.parse(next.notAfter) - Date.parse(next.notBefore)).toBe(90 * 86_400_000);
  expect(Date.parse(first.notAfter) - Date.parse(next.notBefore)).toBe(2 * 86_400_000);
  expect(read('keys/schedule.json')).not.toContain('secret');
  expect(statSync(path(`keys/${next.keyId}.key`)).mode & 0o777).toBe(0o600);

  const last = await json('rotate keys --start-in 0 --overlap 0');
  expect(statuses(last)).toEqual(['active', 'expired', 'expired']);
  expect(readdirSync(path('keys'))).toHaveLength(4);
  expect(await json('prune keys')).toEqual({ status: 0, deleted: [next.keyId, first.keyId] });
  expect(readdirSync(path('keys'))).toEqual([`${last.keys[0].keyId}.key`, 'schedule.json']);
  expect((await json('inspect keys')).keys).toEqual([last.keys[0]]);
});

test("no key's life is extended, and a fifth key or a second writer changes nothing", async () => {
  const { json, read, write, path } = shellIn(newFolder());
  await json('rotate .');
  const { keys } = await json('rotate . --start-in 1h');
  await json('rotate . --start-in 2h --overlap 90d');
  expect((await json('rotate . --start-in 3h')).keys.at(-1)).toEqual(keys[1]);
  const state = () => [readdirSync(path('.')), read('schedule.json')];
  const before = state();
  expect(await json('rotate . --start-in 4h')).toMatchObject({ status: 3, code: 'too-many-keys' });
  expect(state()).toEqual(before);
  write('schedule.lock', '');
  expect(await json('rotate . --start-in 0 --overlap 0')).toMatchObject({ status: 3, code: 'locked' });
  expect(read('schedule.json')).toBe(before[1]);
});

test('tracing lasts from key to key, until it is turned off or the scheme cannot trace', async () => {
  const { json, read } = shellIn(newFolder());
  const steps = [
    ['', false],
    ['--tracing', true],
    ['--scheme mayo1-short', true],
    ['--no-tracing', false],
    ['', false],
    ['--tracing', true],
    ['--scheme shake-mayo1-fast', false],
  ];
  for (const [flags, tracing] of steps) {
    const { keys } = await json(`rotate . --start-in 0 --overlap 0 ${flags}`);
    expect(keys[0], flags).toMatchObject({ format: 2, tracing });
  }
  const before = read('schedule.json');
  expect(await json('rotate . --tracing')).toMatchObject({ status: 2, code: 'not-tracing' });
  expect(read('schedule.json')).toBe(before);
});

test('no rotation makes a schedule too long to read', async () => {
  const { json, read, write } = shellIn(newFolder());
  await json('rotate . --scheme uov-fast');
  const schedule = JSON.parse(read('schedule.json'));
  const expired = { publicKey: schedule.keys[0].publicKey, notAfter: new Date(1000) };
  schedule.keys = Array(Math.floor((16 << 20) / (JSON.stringify(expired).length + 1))).fill(expired);
  write('schedule.json', JSON.stringify(schedule));
  expect(await json('rotate .')).toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('prune'),
  });
  await json('prune .');
  expect(statuses(await json('rotate . --scheme uov-fast'))).toEqual(['active']);
});

test('the next key begins early when that leaves no gap', async () => {
  const { json } = shellIn(newFolder());
  await json('rotate . --lifetime 30m');
  const [next, first] = (await json('rotate .')).keys;
  expect(next.notBefore).toBe(first.notAfter);
});

test('a schedule that is newer or was edited wrongly is refused', async () => {
  const { json, read } = shellIn(newFolder());
  await json('rotate .');
  const edited = (from, to) => json('inspect -', { input: read('schedule.json').replace(from, to) });
  expect((await edited('"version": 1', '"version": 2')).code).toBe('unsupported-version');
  const input = Buffer.from(`\ufeff${read('schedule.json')}`, 'utf16le');
  expect((await json('inspect -', { input })).message).toContain('is in UTF-16');
  expect((await edited('{', '// Ours\n{')).message).toContain('comments');
  const from = (time) => edited(/(?<="notBefore": ")[^"]+/, time);
  expect((await from('2020-01-01 05:30:00+05:30')).keys[0].notBefore).toBe('2020-01-01T00:00:00.000Z');
  expect((await from('2020-01-01T05:30:00')).message).toContain('with its zone');
  expect((await edited('notBefore', 'notbefore')).message).toContain('no fields but');
  expect((await edited(/\d{4}-\d\d-\d\dT/, '2030-02-30T')).message).toContain('notBefore of key 1');
});

test('a schedule that was pruned empty needs a scheme', async () => {
  const { json, read, write } = shellIn(newFolder());
  await json('rotate . --scheme mayo1-short');
  const schedule = JSON.parse(read('schedule.json'));
  Object.assign(schedule.keys[0], { notBefore: new Date(0), notAfter: new Date(1000) });
  write('schedule.json', JSON.stringify(schedule));
  expect((await json('prune .')).deleted).toHaveLength(1);
  expect(await json('rotate .')).toMatchObject({ status: 2, message: expect.stringContaining('--scheme') });
  expect(statuses(await json('rotate . --scheme mayo1-short'))).toEqual(['active']);
});
