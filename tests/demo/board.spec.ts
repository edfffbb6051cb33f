// The board over HTTP, without a browser.
import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { createApp } from '../../web-demo/server/app.js';
import { listen } from '../../web-demo/server/listen.js';
import { createRingApi } from '../../web-demo/server/ring/api.js';
import { type Post, signedPart } from '../../web-demo/shared/ring.js';

const BOARD = '/api/ring/board';

const test = base.extend<{ member: { ring: Ring; key: SigningKey } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const sections = { ring: () => createRingApi({ boardCapacity: 2 }) };
    const { url, close } = await listen(await createApp({ page: new Map(), sections }), 0);
    await use(url);
    await close();
  },

  member: async ({ request }, use) => {
    const { ring, secretKeys } = await (await request.get('/api/ring/group')).json();
    await use({ ring: await Ring.fromText(ring), key: await SigningKey.fromText(secretKeys[0]) });
  },
});

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

function signed(
  { ring, key }: { ring: Ring; key: SigningKey },
  text: string,
  after: number,
  overrides = {},
): Post {
  return { text, after, signature: base64(ring.sign({ key, ...signedPart({ text, after }), ...overrides })) };
}

/** The answer's status, followed by its code if it is a refusal. */
async function send(http: APIRequestContext, data: object, type = 'application/json'): Promise<string> {
  const response = await http.post(BOARD, { data, headers: { 'Content-Type': type } });
  return response.ok() ? '200' : `${response.status()} ${(await response.json()).code}`;
}

const listed = async (http: APIRequestContext) => (await (await http.get(BOARD)).json()).posts;

test('the board lists only what a member signed, and refuses the rest with a 4xx', async ({
  member,
  request,
}) => {
  const valid = signed(member, 'Words', 0);
  const key = await SigningKey.generate();
  const outsider = { key, ring: await Ring.from([key.publicKey, ...member.ring.members().slice(1)]) };
  const faults = {
    '403 invalid-signature': [
      { text: 'Other words' },
      { text: '\ud800' },
      { after: 1 },
      { signature: '' },
      { signature: valid.signature.slice(0, 400) },
      { signature: base64(member.key.sign(signedPart(valid))) },
      signed(outsider, 'Words', 0),
      signed(member, 'Words', 0, { profile: 'balanced' }),
      signed(member, 'Words', 0, { context: 'another board' }),
    ],
    '400 malformed': [
      ...[' ', 'x'.repeat(281), 7].map((text) => ({ text })),
      ...[-1, 0.5, '0', null].map((after) => ({ after })),
      ...['!', null].map((signature) => ({ signature })),
    ],
    '409 out-of-date': [signed(member, 'Words', 1)],
    '413 too-large': [{ padding: 'x'.repeat(20_000) }],
  };
  for (const [answer, changes] of Object.entries(faults)) {
    for (const [index, change] of changes.entries()) {
      expect(await send(request, { ...valid, ...change }), `fault ${index}`).toBe(answer);
    }
  }
  for (const text of ['', '{', 'null', '[]']) {
    expect(await send(request, Buffer.from(text)), text).toBe('400 malformed');
  }
  expect(await send(request, Buffer.from('{}'), 'text/plain')).toBe('415 not-json');

  expect(await send(request, { ...valid, author: 'not kept' })).toBe('200');
  expect(await listed(request)).toEqual([valid]);
});

test('the board keeps the latest posts, and takes no replay even of one it dropped', async ({
  member,
  request,
}) => {
  const first = signed(member, 'Yes', 0);
  const answers = await Promise.all([send(request, first), send(request, first)]);
  expect(answers.sort()).toEqual(['200', '409 already-posted']);
  expect(await send(request, signed(member, 'Yes', 0))).toBe('409 already-posted');

  const later = [signed(member, 'Yes', 1), signed(member, 'No', 1)];
  for (const post of later) expect(await send(request, post)).toBe('200');
  expect(await send(request, first)).toBe('409 out-of-date');
  expect(await listed(request)).toEqual(later.reverse());
});
