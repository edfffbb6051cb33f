// Keys, rings, tags and both kinds of signature cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import { test } from '../support/browser/harness.js';

const signed = { message: 'a message ✓', context: 'a context' };
const scope = 'https://example.com/élections/7';

test('pqveil/linkable: each side verifies the other, and gives a key the same tag', async ({ page }) => {
  await page.goto('/');
  const key = await MemberKey.generate();
  const browserKey = await page.evaluateHandle(() => window.harness.linkable.MemberKey.generate());
  const browserMember = await MemberPublicKey.fromText(
    await browserKey.evaluate((key) => key.publicKey.toText()),
  );
  const ring = await LinkableRing.from([
    key.publicKey,
    browserMember,
    (await MemberKey.generate()).publicKey,
  ]);
  const [vote, post] = [ring.sign({ ...signed, key, scope }), ring.signUnlinkable({ ...signed, key })];

  const { made, ...found } = await browserKey.evaluate(
    async (key, { signed, scope, file, secretKey, vote, post }) => {
      const { LinkableRing, MemberKey } = window.harness.linkable;
      const ring = await LinkableRing.fromText(file);
      return {
        id: ring.id,
        tag: (await MemberKey.fromText(secretKey)).tag({ scope }),
        votes: [scope, 'other'].map((scope) => ring.verify({ ...signed, ...vote, scope })),
        posts: [signed.message, 'other'].map((message) =>
          ring.verifyUnlinkable({ ...signed, message, signature: post }),
        ),
        made: { vote: ring.sign({ ...signed, key, scope }), post: ring.signUnlinkable({ ...signed, key }) },
      };
    },
    { signed, scope, file: ring.toText(), secretKey: key.toText(), vote, post },
  );
  expect(found).toEqual({ id: ring.id, tag: vote.tag, votes: [true, false], posts: [true, false] });
  expect(ring.verify({ ...signed, ...made.vote, scope })).toBe(true);
  expect(ring.verifyUnlinkable({ ...signed, signature: made.post })).toBe(true);
});
