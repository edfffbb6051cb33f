import { createHash } from 'node:crypto';
import { LinkableRing } from 'pqveil/linkable';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { memories } from '../support/memory.js';
import { memberKeys, ringAround, ringOf } from './support/members.js';

/** How many characters enter the module at a time. */
const PIECE = 128 << 10;
/** A line this long always passes. It is measured after each piece, so one a piece longer never does. */
const MAX_LINE = 1 << 20;
const [outsider, ...keys] = await memberKeys(4);
const ring = await ringOf(keys);
const lines = keys.map(({ publicKey }) => publicKey.toText());
const comment = (length) => '#'.repeat(length);

describe.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
  ['CR', '\r'],
  ['U+0085', '\u0085'],
  ['U+2028', '\u2028'],
  ['U+2029', '\u2029'],
])('a ring file with %s', (_, newline) => {
  const read = (...entries) => LinkableRing.fromText(entries.join(newline));

  test('may have a byte order mark, comments, blank lines, quotes and indentation', async () => {
    const [first, second, third] = lines;
    const retired = `# ${outsider.publicKey.toText()}`;
    const loaded = await read(
      '\ufeff# Équipe',
      '',
      `\t${first}  `,
      ' ',
      `${second} # Zoë`,
      retired,
      `"${third}"`,
    );
    expect(loaded.id).toBe(ring.id);
  });

  test('names the line of each error', async () => {
    const altered = lines[1].slice(0, 40) + (lines[1][40] === 'A' ? 'B' : 'A') + lines[1].slice(41);
    for (const [entry, code, cause] of [
      [lines[0], 'duplicate-member', 'repeats line 3'],
      [outsider.toText(), 'wrong-kind', 'Keep it private'],
      [altered, 'malformed', 'checksum'],
      [lines[1].slice(0, 40), 'truncated', 'truncated'],
      [`${lines[1]} ${lines[2]}`, 'malformed', 'other text'],
      [comment(MAX_LINE + PIECE), 'too-large', 'one key on each line'],
    ]) {
      const said = await refusal(() => read('# Team', '', lines[0], entry, lines[2]), code, /^At line 4: /);
      expect(said).toContain(cause);
      expect(said).not.toContain(entry.slice(-12));
    }
    await refusal(() => read('# Nobody', ''), 'empty-ring');
  });

  test('reads alike wherever a piece ends: in a comment, a line end or a key', async () => {
    for (const length of [
      PIECE + 1,
      PIECE,
      PIECE - 1,
      PIECE - 2,
      PIECE - 3,
      PIECE - 40,
      PIECE - 87,
      PIECE - 88,
    ]) {
      expect((await read(comment(length), ...lines)).id).toBe(ring.id);
      await refusal(() => read(comment(length), ...lines, lines[0]), 'duplicate-member', /line 5: .*line 2/);
    }
  });

  test('never sits whole in the module', async () => {
    const before = memories[0].buffer.byteLength;
    expect((await read(...Array(100).fill(comment(50_000)), ...lines)).id).toBe(ring.id);
    expect(memories[0].buffer.byteLength - before).toBeLessThan(2 << 20);
  });
});

test('a character that two pieces share, or the longest line, hides no key', async () => {
  for (const first of [`${comment(PIECE - 1)}🗳`, comment(MAX_LINE)])
    expect((await LinkableRing.fromText([first, ...lines].join('\n'))).id).toBe(ring.id);
});

test.each([
  ['an empty file', '', 'empty-ring', /no members/],
  ['UTF-16', Buffer.from(`\ufeff${ring.toText()}`, 'utf16le').toString(), 'malformed', /UTF-16/],
])('%s is named', (_, file, code, pattern) => refusal(() => LinkableRing.fromText(file), code, pattern));

test.each([4096, 4097])('a ring of %i passes whole through every form', async (size) => {
  const large = await ringAround(keys[0], size);
  expect(large.id).toBe(createHash('sha256').update(large.toBytes()).digest('hex'));
  const members = large.members().reverse();
  expect((await LinkableRing.from(members)).id).toBe(large.id);
  expect((await LinkableRing.fromText(large.toText().split('\n').reverse().join('\r\n'))).id).toBe(large.id);
  await refusal(
    () => LinkableRing.from([...members, members[5]]),
    'duplicate-member',
    `index ${size}: This key repeats index 5`,
  );
});

test('rings that load at once, or from a list that uses another ring, do not mix', async () => {
  const other = await ringOf([outsider]);
  function* busy() {
    for (const { publicKey } of keys) {
      other.has(publicKey);
      yield publicKey;
    }
  }
  const loads = [LinkableRing.from(busy()), LinkableRing.fromText(other.toText()), ringOf(keys)];
  expect((await Promise.all(loads)).map(({ id }) => id)).toEqual([ring.id, other.id, ring.id]);
});
