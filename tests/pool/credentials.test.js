// Showings and spends in the pool.

import { BalanceKey, HolderSecret, IssuerKey } from 'pqveil/credential';
import { VerifierPool } from 'pqveil/pool';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { flipped, refusal } from '../support/checks.js';

const pool = await VerifierPool.create({ workers: 1, maxQueue: 9 });
afterAll(() => pool.close());

const issuer = await IssuerKey.generate({ name: 'id.example', schema: { born: 'date', serial: 'uint64' } });
const { publicKey } = issuer;
const attributes = { born: '2000-02-29', serial: 2n ** 63n };
const pending = publicKey.request({ secret: await HolderSecret.generate(), attributes });
const credential = pending.finalize(
  issuer.issue(pending.request, { attributes, holderId: pending.holderId }),
);
const policy = { disclose: ['serial'], where: { born: { atMost: '2008-01-01' } }, pseudonym: { scope: 'a' } };
const showing = { ...credential.show({ policy, context: 'here' }), policy, context: 'here' };

const seller = await BalanceKey.generate({ name: 'shop.example' });
const order = seller.publicKey.request({ amount: 10 });
const balance = order.finalize(seller.issue(order.request, { amount: 10 }));
const spend = { publicKey: seller.publicKey, spend: balance.spend({ amount: 3, context: 'here' }).request };

test('it agrees with verify(), on arguments as they were at the call, and sends the key once', async () => {
  const toBytes = vi.spyOn(publicKey, 'toBytes');
  onTestFinished(() => toBytes.mockRestore());
  const reused = structuredClone(showing);
  const cases = [
    { token: flipped(showing.token, 999) },
    { context: 'there' },
    { tag: undefined },
    { tag: showing.tag.toUpperCase() },
    { disclosed: { serial: 1 } },
    { disclosed: { serial: String(attributes.serial) } },
    { disclosed: { ...showing.disclosed, other: () => {} } },
    reused,
  ].map((change) => ({ ...showing, ...change }));
  const expected = cases.map((each) => publicKey.verify(each));
  const verdicts = cases.map((each) => pool.verifyShowing({ publicKey, ...each }));
  reused.token.fill(0);
  reused.policy.where.born.atMost = '1990-01-01';
  reused.disclosed.serial = 1n;
  expect(await Promise.all(verdicts)).toEqual(expected);
  expect(expected).toEqual([...Array(7).fill(false), true]);
  expect(toBytes).toHaveBeenCalledTimes(1);
});

test('spends and showings share one queue', async () => {
  const contexts = ['here', ...Array(9).fill('there')];
  const taken = contexts.map((context) => pool.verifySpend({ ...spend, context }));
  await refusal(() => pool.verifyShowing({ publicKey, ...showing }), 'busy');
  expect(await Promise.all(taken)).toEqual(contexts.map((context) => context === 'here'));
});

test("the caller's mistakes are errors, which name the attribute", async () => {
  await expect(
    pool.verifyShowing({ publicKey, ...showing, policy: { disclose: ['age'] } }),
  ).rejects.toMatchObject({
    code: 'unknown-attribute',
    attribute: 'age',
  });
  await refusal(() => pool.verifySpend({ ...spend, publicKey }), 'wrong-scheme');
  await refusal(() => pool.verifyShowing({ ...showing, publicKey: issuer }), 'invalid-argument');
  await refusal(() => pool.verify({ publicKey, token: showing.token, message: '' }), 'invalid-argument');
});
