import { Credential, IssuerKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { hex, withStuckRandomness } from '../support/checks.js';
import { issued, KINDS } from './support/blind.js';
import { draftOf, dropAllDrafts, seedIn } from './support/drafts.js';

const issuer = await IssuerKey.generate();
const isWiped = (bytes) => bytes.length > 0 && bytes.every((byte) => byte === 0);

async function drafted(options = { issuer }) {
  const made = await issued(options);
  const find = () => draftOf(made.publicKey, seedIn(made.waiting));
  return { ...made, find, draft: find() };
}

test.each([...KINDS.map((kind) => ['mayo1-fast', kind]), ['mayo1-balanced'], ['uov-fast']])(
  'a showing under %s (%s) uses up its draft, and gives the token that the seed alone does',
  async (scheme, kind) => {
    const { credential, publicKey, message, draft, find } = await drafted({ scheme, kind });
    const token = credential.show();
    expect([isWiped(draft), find().length]).toEqual([true, 0]);
    expect(hex(credential.show())).toBe(hex(token));
    expect(publicKey.verify({ token, message })).toBe(true);
  },
);

test('a draft at level 3, whose rows have padding, gives the same token too', async () => {
  const { credential } = await issued({ scheme: 'mayo3-fast', kind: 'privacy-pass' });
  expect(hex(credential.show())).toBe(hex(credential.show()));
});

test('a draft waits for a stored copy, and prepare() uses it up', async () => {
  const { publicKey, credential, waiting, response, draft, find } = await drafted();
  credential.dispose();
  const pending = await PendingCredential.fromBytes(waiting, { publicKey });
  const finalized = pending.finalize(response);
  const stored = finalized.toBytes();
  finalized.dispose();
  expect([find() === draft, isWiped(draft)]).toEqual([true, false]);

  const loaded = await Credential.fromBytes(stored, { publicKey });
  const prepared = loaded.prepare();
  expect(isWiped(draft)).toBe(true);
  expect(hex(loaded.prepare())).toBe(hex(prepared));
});

test('disposing of a request that was never stored wipes its draft', async () => {
  const request = () => withStuckRandomness(() => issuer.publicKey.request({ message: 'never stored' }));
  const seed = seedIn((await request()).toBytes());
  dropAllDrafts();
  const pending = await request();
  const draft = draftOf(issuer.publicKey, seed);
  pending.dispose();
  expect(isWiped(draft)).toBe(true);
});

test('the latest 27 drafts are kept, and older ones are wiped', async () => {
  const made = [];
  for (let count = 0; count < 28; count++) made.push(await drafted());
  expect(made.map(({ draft }) => isWiped(draft))).toEqual([true, ...Array(27).fill(false)]);
});

// Going on from any of these would put a second proof on the tree.
test.each([
  ['a flipped bit in its tag', (draft) => draft.set([draft[0] ^ 1])],
  ['a flipped bit in its rows', (draft) => draft.set([draft[30_000] ^ 1], 30_000)],
  ['a flipped bit in its transcript', (draft) => draft.set([draft.at(-2) ^ 1], draft.length - 2)],
  ['a flipped bit at its end', (draft) => draft.set([draft.at(-1) ^ 1], draft.length - 1)],
  ["another credential's bytes", async (draft) => draft.set((await drafted()).draft)],
])('a draft with %s is ignored', async (_, damage) => {
  const { credential, draft } = await drafted();
  await damage(draft);
  expect(hex(credential.show())).toBe(hex(credential.show()));
});
