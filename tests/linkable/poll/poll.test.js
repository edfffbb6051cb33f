import { createHash } from 'node:crypto';
import { MemberKey } from 'pqveil/linkable';
import { Poll } from 'pqveil/linkable/poll';
import { expect, test } from 'vitest';
import { refusal } from '../../support/checks.js';
import { altered, fieldsOf, newPoll, TERMS } from './support/polls.js';

const { keys, ring, poll } = await newPoll();
const [key] = keys;
const file = poll.toText();
const ballot = poll.vote({ key, choice: 'Park' });
const create = (changes) => Poll.create({ ...TERMS, ring, ...changes });

test('the id, the scope and the signed values are those of the specification', async () => {
  const hashed = `${file.slice(0, file.indexOf('\nid: '))}\nring: ${ring.id}\n`;
  expect(poll.id).toBe(createHash('sha256').update(hashed).digest('hex'));
  const scope = `pqveil-poll https://club.example ${poll.id}`;
  const { signature, tag, number } = fieldsOf(ballot);
  const signed = { signature: Buffer.from(signature, 'base64url'), tag, scope, context: 'pqveil ballot 1' };
  expect([number, ring.verify({ ...signed, message: 'Park' })]).toEqual(['2', true]);
  expect(poll.check(`${ballot}\r\n`)).toEqual({ isValid: true, tag: key.tag({ scope }), choice: 'Park' });
  expect((await create()).id).not.toBe(poll.id);
});

test.each([
  ['CRLF and a byte order mark', `\ufeff${file.replaceAll('\n', '\r\n')}`],
  ['CR and no last line end', file.trim().replaceAll('\n', '\r')],
  ['indents, trailing space and blank lines', file.replaceAll('\n', ' \t\n\n  ')],
  ['comments', `# Ours\n${file.replaceAll('\n', '\n# choice: Moon\n')}`],
  ['decomposed accents', file.normalize('NFD')],
  ['its members in another order', file.replace(/(pqveil:\S+\n)(pqveil:\S+\n)/, '$2$1')],
])('a file with %s is the same poll', async (_, text) => {
  expect((await Poll.fromText(text)).toText()).toBe(file);
});

const stranger = (await MemberKey.generate()).publicKey.toText();

test.each([
  ['another question', file.replace('Where', 'When'), 'malformed', /changed/],
  ['swapped choices', file.replace(/(choice.*\n)(choice.*\n)/, '$2$1'), 'malformed', /changed/],
  ['another origin', file.replace('club', 'evil'), 'malformed', /changed/],
  ['another profile', file.replace('fast', 'short'), 'malformed', /changed/],
  ['a replaced member', file.replace(/pqveil:\S+/, stranger), 'malformed', /changed/],
  ['one more member', file + stranger, 'malformed', /lists 4 members/],
  ['no last member', file.replace(/pqveil:\S+\n$/, ''), 'truncated', /lists 2 members/],
  ['a damaged member', `${file}choice: Moon\n`, 'malformed', /line 15/],
  ['half a head', file.slice(0, file.indexOf('nonce')), 'truncated', /before its nonce/],
  ['a second question', file.replace('choice', 'question'), 'malformed', /Line 3/],
  ['an escape', file.replace('Park', '\x1b[2K'), 'malformed', /U\+001B/],
  ['a wrong encoding', Buffer.from(file, 'latin1').toString(), 'malformed', /UTF-8/],
  ['a newer version', file.replace('poll 1', 'poll 2'), 'unsupported-version', /Upgrade/],
  ['only a ring', ring.toText(), 'malformed', /no poll file/],
])('a file with %s is refused', (_, text, code, cause) => refusal(() => Poll.fromText(text), code, cause));

test.each(['\n', '\r', '\x1b', '\x85', '\x9b', '\u2028', '\u202e', '\ud800'])(
  'no question or choice has %j',
  async (character) => {
    const text = `Yes${character}choice: No`;
    await refusal(() => create({ question: text }), 'invalid-argument', /The question has the character/);
    await refusal(() => create({ choices: ['a', text] }), 'invalid-argument', /Choice 2 has the character/);
  },
);

test("texts that look like the file's own lines stay texts", async () => {
  const terms = { question: '# id: 0', choices: ['origin: https://evil.example', stranger, '👩‍👧 # 1'] };
  expect(await Poll.fromText((await create(terms)).toText())).toMatchObject({ ...TERMS, ...terms });
});

test.each([
  [{ choices: ['a'] }, 'invalid-argument'],
  [{ choices: 'ab' }, 'invalid-argument'],
  [{ choices: ['Yes', ' Ye\u200bs'] }, 'invalid-argument'],
  [{ choices: Array.from({ length: 257 }, (_, index) => `${index}`) }, 'too-large'],
  [{ question: ' \u200b' }, 'invalid-argument'],
  [{ question: 'a'.repeat(1025) }, 'too-large'],
  [{ origin: 'https://club.example/polls' }, 'invalid-argument'],
  [{ profile: 'quick' }, 'invalid-argument'],
  [{ ring: [key.publicKey] }, 'invalid-argument'],
  [{ nonce: '00' }, 'unknown-option'],
])('wrong options %# are refused', (changes, code) => refusal(() => create(changes), code));

test("a vote needs a member, one of the choices, and the poll's own site", async () => {
  await refusal(async () => poll.vote({ key: await MemberKey.generate(), choice: 'Park' }), 'not-a-member');
  await refusal(() => poll.vote({ key, choice: '1' }), 'invalid-argument', /"Café", "Park", "2"/);
  await refusal(() => poll.vote({ key, choice: 'Park', origin: 'http://club.example' }), 'forbidden');
  const other = poll.vote({ key, choice: 'Café'.normalize('NFD'), origin: 'https://CLUB.example:443/' });
  expect(poll.check(other)).toMatchObject({ choice: 'Café', tag: fieldsOf(ballot).tag });
});

test('check() says why a ballot is not valid', async () => {
  const other = await create();
  const signed = { key, scope: poll.scope, message: 'Park', context: 'pqveil ballot 1' };
  const withProfile = (profile) =>
    altered(ballot, {
      signature: Buffer.from(ring.sign({ ...signed, profile }).signature).toString('base64url'),
    });
  const cases = [
    [poll, withProfile('fast'), undefined],
    [poll, withProfile('balanced'), 'invalid-signature'],
    ...[0, 50, 9000, -1].map((end) => [poll, ballot.slice(0, end), 'damaged']),
    [poll, altered(ballot, { tag: fieldsOf(ballot).tag.toUpperCase() }), 'damaged'],
    [poll, altered(ballot, { signature: fieldsOf(ballot).signature.replace(/.$/, '_') }), 'damaged'],
    [other, ballot, 'another-poll'],
    [other, altered(ballot, { pollId: other.id }), 'invalid-signature'],
    ...[0, 4].map((number) => [poll, altered(ballot, { number }), 'no-such-choice']),
    [poll, altered(ballot, { number: 1 }), 'invalid-signature'],
  ];
  expect(cases.map(([each, text]) => each.check(text).cause)).toEqual(cases.map(([, , cause]) => cause));
});
