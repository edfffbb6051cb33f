// What a client asks of a source that keeps the tokens of failed requests.
import { createClient, restoreMethod } from 'pqveil/privacy-pass';
import { expect, test, vi } from 'vitest';
import { deploy, mint, SITE, uov } from './support/deployment.js';

const POST = { method: 'POST', body: 'once' };
const token = mint(uov);

/** The site takes the token once. After that it refuses it, with a receipt. */
function setUp() {
  const { servers } = deploy([{ key: uov }]);
  const site = restoreMethod(servers.site);
  const tokens = { takeToken: vi.fn(async () => token), retakeToken: vi.fn(), nextExpiry: () => Infinity };
  return { tokens, fetch: createClient({ tokens, fetch: (request) => site(request) }) };
}

test.each([
  ['asked', false],
  ['unasked', true],
])('a retry whose %s token was spent gets one more turn, with a fresh token', async (_, isKnown) => {
  const { tokens, fetch } = setUp();
  await fetch(SITE + (isKnown ? '' : '/other'), POST);
  tokens.takeToken.mockClear();
  tokens.retakeToken.mockClear();
  for (let count = 0; count < 5; count++) tokens.retakeToken.mockResolvedValueOnce(token);
  expect((await fetch(SITE, POST)).status).toBe(401);
  const [retaken, taken] = [tokens.retakeToken, tokens.takeToken].map(({ mock }) => mock.invocationCallOrder);
  expect([retaken.length, taken.length, retaken[0] < taken[0]]).toEqual([1, 1, true]);
});

function form(text, content = 'a', name = 'a.txt') {
  const body = new FormData();
  body.set('text', text);
  body.set('file', new File([content], name));
  return { method: 'POST', body };
}

test('two requests have one fingerprint only if they tell the site the same', async () => {
  const { tokens, fetch } = setUp();
  tokens.takeToken.mockResolvedValue(undefined);
  const variants = () => [
    {},
    { credentials: 'include' },
    { credentials: 'same-origin' },
    { headers: { 'x-user': 'alice' } },
    { headers: { 'x-user': 'bob' } },
    { referrer: `${SITE}/alice` },
    { referrerPolicy: 'unsafe-url' },
    { cache: 'default' },
    POST,
    { ...POST, body: 'twice' },
    form('a'),
    form('b'),
    form('a', 'b'),
    form('a', 'a', 'b.txt'),
  ];
  for (const init of [...variants(), ...variants()]) await fetch(SITE, init);
  const seen = tokens.retakeToken.mock.calls.map(([, { request }]) => request);
  const distinct = [...new Set(seen)];
  expect(distinct).toHaveLength(variants().length);
  expect(seen).toEqual([...distinct, ...distinct]);
});
