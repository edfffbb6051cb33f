import { ageAtLeast, today } from 'pqveil/credential';
import { expect, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';

const isOfAge = (born, now, timeZone = 'UTC', years = 18) =>
  born <= ageAtLeast(years, { timeZone, now: new Date(now) }).atMost;

test.each([
  ['a birthday', '2008-12-30', '2026-12-30T00:00Z'],
  ['New Year', '2009-01-01', '2027-01-01T00:00Z'],
  ['28 February, in a common year', '2008-02-28', '2026-02-28T00:00Z'],
  ['a leap day, in a common year', '2008-02-29', '2026-03-01T00:00Z'],
  ['a leap day, in a leap year', '2008-02-29', '2024-02-29T00:00Z', 'UTC', 16],
  ['1 March, in a leap year', '2010-03-01', '2028-03-01T00:00Z'],
  ['1 March 1900, which had no leap day', '1900-03-01', '2000-03-01T00:00Z', 'UTC', 100],
  ['the first time zone', '2008-12-30', '2026-12-29T10:00Z', 'Pacific/Kiritimati'],
  ['the last time zone', '2008-12-30', '2026-12-30T12:00Z', 'Etc/GMT+12'],
  ['a quarter of an hour', '2008-12-30', '2026-12-29T18:15Z', 'Asia/Kathmandu'],
  ['summer time', '2008-07-01', '2026-06-30T22:00Z', 'Europe/Paris'],
  ['a day that has no midnight', '2000-11-04', '2018-11-04T03:00Z', 'America/Sao_Paulo'],
  ['a day that was skipped', '1993-12-30', '2011-12-30T10:00Z', 'Pacific/Apia'],
])('comes of age to the millisecond: %s', (_, born, moment, ...rest) => {
  const at = Date.parse(moment);
  expect([isOfAge(born, at - 1, ...rest), isOfAge(born, at, ...rest)]).toEqual([false, true]);
});

test('a leap day lets in everybody born up to 28 February', () => {
  expect(ageAtLeast(18, { timeZone: 'UTC', now: new Date('2028-02-29T12:00Z') })).toEqual({
    atMost: '2010-02-28',
  });
});

test('in every time zone, the day is the one that its offset gives', () => {
  const now = new Date('2028-02-29T23:30Z');
  const days = Intl.supportedValuesOf('timeZone').map((timeZone) => {
    const offset = now.toLocaleString('en', { timeZone, timeZoneName: 'longOffset' }).split('GMT')[1];
    const isAhead = offset.startsWith('+') && offset >= '+00:30';
    expect(today({ timeZone, now }), timeZone).toBe(isAhead ? '2028-03-01' : '2028-02-29');
    return isAhead;
  });
  expect(new Set(days).size).toBe(2);
});

test('the default is the present', ({ onTestFinished }) => {
  vi.setSystemTime('2026-12-30T23:30Z');
  onTestFinished(() => vi.useRealTimers());
  expect([today({ timeZone: 'UTC' }), today({ timeZone: 'Europe/Paris' })]).toEqual([
    '2026-12-30',
    '2026-12-31',
  ]);
});

const timeZone = 'UTC';
test.each([
  ['no options', () => ageAtLeast(18), /timeZone/],
  ['no time zone', () => today({}), /timeZone/],
  ['an unknown time zone', () => today({ timeZone: 'Europe/Atlantis' }), /no time zone/],
  ['a string for an age', () => ageAtLeast('18', { timeZone }), /years/],
  ['a negative age', () => ageAtLeast(-1, { timeZone }), /years/],
  ['an age from before the calendar', () => ageAtLeast(9999, { timeZone }), /years/],
  ['an invalid Date', () => today({ timeZone, now: new Date('never') }), /valid Date/],
  ['a number of seconds', () => today({ timeZone, now: 1_800_000_000 }), /valid Date/],
  ['a year before the first', () => today({ timeZone, now: new Date('-002026-01-05') }), /years/],
  ['a year of five digits', () => today({ timeZone, now: new Date('+012026-01-05') }), /years/],
])('%s is refused', (_, action, pattern) => refusal(action, 'invalid-argument', pattern));
