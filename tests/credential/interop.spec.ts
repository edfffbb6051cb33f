// Keys, requests, credentials, showings and spends cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { BalanceKey, BalancePublicKey, Credential, IssuerKey, type Policy } from 'pqveil/credential';
import { test } from '../support/browser/harness.js';

const [name, context] = ['id.example', 'a context ✓'];

test.beforeEach(({ page }) => page.goto('/'));

test('pqveil/credential: Node issues to the browser, and each verifies the same tag from the other', async ({
  page,
}) => {
  const schema = { born: 'date', city: { string: 12 }, account: 'uint64' } as const;
  const attributes = { born: '2000-02-29', city: 'Besançon', account: 2n ** 63n + 5n };
  const policy: Policy = {
    disclose: ['city', 'account'],
    where: { born: { atMost: '2008-12-30' } },
    rateLimit: { scope: 'forum.example', epoch: '2026-12-30', limit: 5 },
  };
  const asked = { policy, context };
  const issuer: IssuerKey = await IssuerKey.generate({ name, schema });
  const { publicKey } = issuer;

  const holder = await page.evaluateHandle(
    async ({ key, attributes }) => {
      const { HolderSecret, IssuerPublicKey } = window.harness.credential;
      const publicKey = await IssuerPublicKey.fromText(key);
      return { publicKey, pending: publicKey.request({ secret: await HolderSecret.generate(), attributes }) };
    },
    { key: publicKey.toText(), attributes },
  );
  const { request, holderId } = await holder.evaluate(({ pending: { request, holderId } }) => ({
    request,
    holderId,
  }));
  const { stored, showing } = await holder.evaluate(
    ({ pending }, { response, ...asked }) => {
      const credential = pending.finalize(response);
      return { stored: credential.toBytes(), showing: credential.show({ ...asked, counter: 4 }) };
    },
    { ...asked, response: issuer.issue(request, { attributes, holderId }) },
  );
  expect(showing.disclosed).toEqual({ city: attributes.city, account: attributes.account });
  expect(publicKey.verify({ ...asked, ...showing })).toBe(true);

  const again = (await Credential.fromBytes(stored, { publicKey })).show({ ...asked, counter: 4 });
  expect(again.tag).toBe(showing.tag);
  const verdicts = await holder.evaluate(
    ({ publicKey }, shown) =>
      [shown.context, 'other'].map((context) => publicKey.verify({ ...shown, context })),
    { ...asked, ...again },
  );
  expect(verdicts).toEqual([true, false]);
});

test('pqveil/credential: the browser sells Node a balance, and both give the same change', async ({
  page,
}) => {
  const bank = await page.evaluateHandle(
    (name) => window.harness.credential.BalanceKey.generate({ name }),
    name,
  );
  const publicKey = await BalancePublicKey.fromText(await bank.evaluate((key) => key.publicKey.toText()));
  const purchase = publicKey.request({ amount: 1000 });
  const balance = purchase.finalize(
    await bank.evaluate((key, request) => key.issue(request, { amount: 1000 }), purchase.request),
  );

  const { spend, payment } = await bank.evaluate(async (key, stored) => {
    const balance = await window.harness.credential.Balance.fromBytes(stored, { publicKey: key.publicKey });
    const spend = balance.spend({ amount: 300 }).request;
    return {
      spend,
      payment: await key.redeem({
        spend,
        records: { record: async ({ value }) => ({ isNew: true, value }) },
      }),
    };
  }, balance.toBytes());
  const issuer = await BalanceKey.fromText(await bank.evaluate((key) => key.toText()));
  expect(
    await issuer.redeem({ spend, records: { record: async ({ value }) => ({ isNew: true, value }) } }),
  ).toEqual(payment);
  expect(balance.catchUp({ amount: 300, response: payment.response }).amount).toBe(700);
});
