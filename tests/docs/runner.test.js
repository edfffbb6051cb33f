// The example runner itself: a wrong example must fail, or the documentation's tests prove nothing.

import { describe, expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { runExample } from './example.js';
import { findExamples } from './markdown.js';

const newFolder = temporaryFolders();
const run = (code) => runExample(code, newFolder());
const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n`;

describe('finding examples', () => {
  test('joins a continued block across prose and other languages', () => {
    const page = `${block('js', 'a')}${block('sh', 'ls')}Then:\n\n<!-- continues -->\n\n${block('ts', 'b')}${block('js', 'c')}`;
    expect(findExamples(page)).toEqual([
      { line: 1, code: 'a\nb\n' },
      { line: 14, code: 'c\n' },
    ]);
  });

  test('finds blocks in lists, in quotations and with extra words on the fence', () => {
    const page = `- item\n  ~~~js\n  a\n  ~~~\n> ~~~js\n> b\n> ~~~\n${block('js skip', 'c')}`;
    expect(findExamples(page).map(({ code }) => code)).toEqual(['a\n', 'b\n', 'c\n']);
  });

  test.each([
    ['no label', block('', 'a'), /label this block/],
    ['an unknown label', block('jsx', 'a'), /label this block/],
    ['no end', '```js\na\n', /never closed/],
    ['nothing to continue', `<!-- continues -->\n${block('js', 'a')}`, /no example to continue/],
  ])('refuses a block with %s', (_, page, message) => {
    expect(() => findExamples(page)).toThrow(message);
  });
});

describe('running examples', () => {
  test('accepts true claims about expressions, declarations and logged values', () =>
    run(`const word: string = 'naïve ✓'; // => 'naïve ✓'
      console.log(word.length); // => 7
      await Promise.resolve([
        1,
      ]); // => [1]
      try { null.x; } catch (error) {
        error.name; // => 'TypeError'
      }`));

  test.each([
    ['a false claim', '1 + 1; // => 3', /Wrong: 1 \+ 1 => 3/],
    ['a false claim whose error would be caught', 'try {\n1; // => 2\n} catch {}', /Wrong: 1 => 2/],
    ['a claim that is never reached', 'if (Date.now() < 0) {\n1; // => 1\n}', /Never reached/],
    ['a claim about nothing', 'function f() {} // => 1', /follows no statement/],
    ['an unused import that does not exist', "import { nothing } from 'node:fs';", /nothing/],
    ['an exception', "throw new Error('broken');", /broken/],
  ])('fails on %s', (_, code, message) => expect(run(code)).rejects.toThrow(message));
});
