import { combineShares } from 'pqveil/threshold';
import { describe, test } from 'vitest';
import { expectNoResidue, expectWipedBy } from '../support/wiping.js';
import { readShare } from './support/formats.js';
import { Group } from './support/group.js';
import { CHANGES } from './support/sharings.js';
import { EXPORT, quiet, REFRESH, SIGN, Trio } from './support/trio.js';

describe('nothing is left of', () => {
  test("a threshold party's shares, a nonce or an exported key", () =>
    expectNoResidue(async () => {
      const trio = await Trio.setUp();
      await trio.run(SIGN);
      await combineShares({ shares: (await trio.run(EXPORT)).map(({ shares }) => shares[0]) });
    }, Trio.open));

  test('what a change of members hands over or adds', () =>
    expectNoResidue(async () => {
      for (const [, shares, change] of CHANGES) await (await Group.open(shares)).run(change);
    }, Trio.open));
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a waiting threshold party's seeds and components", async () => {
    const trio = await Trio.setUp();
    const { seeds, components } = readShare(trio.shares[0]).current;
    const controller = new AbortController();
    const wrap = (link) => ({ ...link, send() {} });
    const outcomes = trio.attempt(REFRESH, { wrap, signal: controller.signal });
    await quiet();
    await expectWipedBy(() => Promise.all([controller.abort(), outcomes]), [seeds, components].flat());
  });
});
