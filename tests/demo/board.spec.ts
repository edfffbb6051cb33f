// The ring's board over HTTP, without a browser.
import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { type ListedPost, type Post, signedPart } from '../../web-demo/shared/ring.ts';
import { type Demo, startDemo } from './support/demo.ts';

const BOARD = '/api/ring/board';

interface Member {
  ring: Ring;
  key: SigningKey;
}

const test = base.extend<{ demo: Demo; member: Member }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => {
    const demo = await startDemo();
    await use(demo);
    await demo.close();
  },

  baseURL: ({ demo }, use) => use(demo.url),

  member: async ({ request }, use) => {
    const { ring, secretKeys } = await (await request.get('/api/ring/group')).json();
    await use({ ring: await Ring.fromText(ring), key: await SigningKey.fromText(secretKeys[0]) });
  },
});

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

function signed({ ring, key }: Member, text: string, id: string = crypto.randomUUID(), overrides = {}): Post {
  const signature = ring.sign({ key, ...signedPart({ id, text }), ...overrides });
  return { id, text, ringId: ring.id, signature: base64(signature) };
}

/** The answer's status, followed by its code if it is a refusal. */
async function send(http: APIRequestContext, data: object, type = 'application/json'): Promise<string> {
  const response = await http.post(BOARD, { data, headers: { 'Content-Type': type } });
  return response.ok() ? '200' : `${response.status()} ${(await response.json()).code}`;
}

async function listed(http: APIRequestContext, query = ''): Promise<ListedPost[]> {
  return (await http.get(BOARD + query)).json();
}

test('the board lists only what a member signed, and refuses the rest with a 4xx', async ({
  member,
  request,
}) => {
  const valid = signed(member, ' Words\0\r\nand more ');
  const { id, text } = valid;
  const key = await SigningKey.generate();
  const outsider = { key, ring: await Ring.from([key.publicKey, ...member.ring.members().slice(1)]) };
  const faults = {
    '403 invalid-signature': [
      { text: 'Other words' },
      { id: crypto.randomUUID() },
      { signature: '' },
      { signature: valid.signature.slice(0, 400) },
      { signature: base64(member.key.sign(signedPart(valid))) },
      { signature: signed(outsider, text, id).signature },
      signed(member, text, id, { profile: 'balanced' }),
      signed(member, text, id, { context: 'another board' }),
    ],
    '400 malformed': [
      ...[' ', 'x'.repeat(281), '\ud800', 7].map((text) => ({ text })),
      ...['1', 1, null].map((id) => ({ id })),
      ...['!', null].map((signature) => ({ signature })),
    ],
    '409 another-group': [{ ringId: outsider.ring.id }],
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
  expect(await listed(request)).toEqual([{ ...valid, number: 1 }]);
});

test('a repeated id gets its first answer, also after a restart, and no post drops off', async ({
  demo,
  member,
  request,
}) => {
  const answerTo = async (data: Post) => (await request.post(BOARD, { data })).json();
  const first = signed(member, 'Yes');
  const [answer, repeated] = await Promise.all([answerTo(first), answerTo(first)]);
  expect([answer.number, repeated]).toEqual([1, answer]);
  for (let count = 0; count < 20; count++) await answerTo(signed(member, 'Yes'));

  await demo.restart();
  expect(await answerTo(signed(member, 'Yes', first.id))).toEqual(answer);
  expect((await listed(request)).map(({ number }) => number)).toEqual(
    Array.from({ length: 20 }, (_, at) => 21 - at),
  );
  expect(await listed(request, '?before=2')).toEqual([{ ...first, number: 1 }]);
});
