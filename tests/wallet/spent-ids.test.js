// Which ids of spent credentials a full backup keeps. The wallet needs a browser, so this calls its module directly.
import { expect, test } from 'vitest';
import { encodeContents } from '../../dist/wallet/backup-contents.js';
import { MAX_CONTENTS_BYTES } from '../../dist/wallet/backup-format.js';
import { fitSpent } from '../../dist/wallet/backup-spent.js';

test("pinned keys' ids are kept first, then those of no known key", () => {
  const ids = () => Array(200_000).fill('a'.repeat(64));
  const { fitted, spentLeftOut } = fitSpent({
    issuers: [{ issuer: 'club', keyIds: ['pinned'] }],
    spent: ids(),
    spentByKey: ['unpinned', 'pinned'].map((keyId) => ({ keyId, ids: ids() })),
  });
  const [unpinned, pinned] = fitted.spentByKey.map(({ ids }) => ids.length);
  expect([pinned, fitted.spent.length, unpinned + spentLeftOut]).toEqual([200_000, 200_000, 200_000]);
  const room = MAX_CONTENTS_BYTES - encodeContents(fitted).length;
  expect([room >= 0, room < 2 * 67]).toEqual([true, true]);
});
