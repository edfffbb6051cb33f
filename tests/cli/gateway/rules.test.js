// The rules by themselves, since each case through a process would cost a start.

import { posix } from 'node:path';
import { unescape as decode } from 'node:querystring';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRules, ruleFor } from '../../../dist/cli/gateway/rules.js';

function judge(flags, path) {
  const rule = ruleFor(readRules(flags), path);
  if (!rule) return 'refused';
  return rule.isPublic ? 'public' : (rule.policy ?? 'guarded');
}

const CLOSED = { public: ['/', '/about', '/assets/*', '/café/*'] };
const OPEN = { public: ['/*', '/paid/sample'], guard: ['/paid', '/docs/keys'] };
const MIXED = { public: ['/assets/*'], guard: ['/wine=adults', '/wine/rare=elders'] };
const cases = (flags, verdict, paths) => paths.split(/\s+/).map((path) => [path, verdict, flags]);

test.each([
  ...cases({}, 'guarded', '/ /a/../b //a /%zz'),
  ...cases(
    CLOSED,
    'public',
    '/ /about /assets /assets/ /assets/a..b /assets/a%2Fb;c /assets/100%25 /caf%C3%A9/a',
  ),
  ...cases(
    CLOSED,
    'guarded',
    `/a /about/ /about/a /about;a /About /assetsa /%61ssets/a //assets/a /assets/.. /assets/../a /assets/%2e%2E/a
     /assets/..;/a /assets/..%2fa /assets/a%2f..%2f..%2fb /assets/..\\a /assets/%252e%252e/a /assets/%%32%65./a
     /assets/..%20/a /assets/.%09./a /assets/..%00/a /assets/%c0%ae%c0%ae/a /assets/%u002e./a /assets/%E2%80%A5/a`,
  ),
  ...cases(
    OPEN,
    'public',
    '/ /paidless /paid/sample /docs /docs/a /a//b /caf%C3%A9 /100%25 /a/paid /a;b/paid',
  ),
  ...cases(
    OPEN,
    'guarded',
    `/paid /paid/ /paid/a /paid/sample/ /PAID /%70aid /%2570aid //paid //host/paid /./paid /paid;a /;a/paid /paid.json
     /paid%20 /paid::$DATA /paid%2Fa /paid%3F /pa%09id /\\paid /a/../paid /docs//keys /docs;a%2Fb/keys /docs/%E2%84%AAeys`,
  ),
  ...cases(MIXED, 'adults', '/wine /wine/red /wine/red%2Fdry'),
  ...cases(MIXED, 'elders', '/wine/rare /wine/rare/a'),
  ...cases(MIXED, 'refused', '/WINE /wine/RARE /wine//rare /wine/../a /assets/../wine'),
])('%s is %s', (path, verdict, flags) => {
  expect(judge(flags, path)).toBe(verdict);
});

test('no mix of the ways in which servers read a path takes a public one to a guarded one', () => {
  const steps = [
    decode,
    posix.normalize,
    (path) => path.toLowerCase(),
    (path) => path.replaceAll('\\', '/'),
    (path) => path.replace(/;[^/]*/g, ''),
    (path) => path.replace(/[. ]+(?=\/|$)/g, ''),
    (path) => (URL.canParse(path, 'http://a') ? new URL(path, 'http://a').pathname : path),
  ];
  const pieces = '/ / / / paid PAID %70aid assets . .. %2e %252e %2f %5c \\ ; %3b %20 %09 %3f a'.split(' ');
  const paths = fc.tuple(
    fc.constantFrom('/', '/assets/'),
    fc.array(fc.constantFrom(...pieces), { maxLength: 6 }),
  );
  const rules = [OPEN, CLOSED].map(readRules);
  const property = fc.property(
    paths,
    fc.array(fc.constantFrom(...steps), { maxLength: 5 }),
    ([start, rest], server) => {
      const path = start + rest.join('');
      const read = server.reduce((text, step) => step(text), path);
      if (ruleFor(rules[0], path).isPublic) expect(read).not.toMatch(/^\/paid(\/|$)/);
      if (ruleFor(rules[1], path).isPublic) expect(read).toMatch(/^\/($|assets(\/|$))/);
    },
  );
  fc.assert(property, { numRuns: 3000 });
});

test.each([
  [{ public: ['assets'] }, 'needs a path'],
  [{ public: ['/*.css'] }, 'needs a path'],
  [{ public: ['//*'] }, 'needs a path'],
  [{ guard: ['/a/../b'] }, 'needs a path'],
  [{ guard: ['/a?b'] }, 'needs a path'],
  [{ guard: ['/a='] }, "policy's file"],
  [{ public: ['/a/*'], guard: ['/A'] }, 'two rules'],
  [{ public: ['/*'] }, 'Every path is public'],
])('%j is wrong usage', (flags, cause) => {
  expect(() => readRules(flags)).toThrow(cause);
});
