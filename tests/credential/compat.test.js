import { createHash } from 'node:crypto';
import {
  Balance,
  BalanceKey,
  BalancePublicKey,
  Credential,
  HolderSecret,
  IssuerKey,
  IssuerPublicKey,
  PendingBalance,
  PendingCredential,
} from 'pqveil/credential';
import { beforeAll, describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { ATTRIBUTES, BALANCE_SCHEMA, NAME, POLICY, SCHEMA, SPEND_POLICY, TERMS } from './support/card.js';
import { CONTEXT as context, endsOf, STORED_CARDS, STORED_COUNTER } from './support/stored.js';

/** Checks each stored form of both keys against the others, and gives the keys. */
async function openKeys(Secret, Public, { text, bytes }, schema) {
  const issuer = await Secret.fromText(text.secretKey, { schema });
  expect(issuer.toBytes()).toEqual(bytes.secretKey);
  expect((await Secret.fromBytes(bytes.secretKey)).toText()).toBe(text.secretKey);
  const encoded = issuer.publicKey.toBytes();
  expect(createHash('sha256').update(encoded).digest('hex')).toBe(text.keyId);
  const publicKey = await Public.fromText((await Public.fromBytes(encoded)).toText(), { schema });
  expect([publicKey.name, publicKey.keyId, endsOf(publicKey)]).toEqual([
    NAME,
    text.keyId,
    text.publicKeyEnds,
  ]);
  return [issuer, publicKey];
}

describe.each(STORED_CARDS)('$name', ({ name, moreSchema, moreAttributes }) => {
  const { text, bytes } = readFixture(name);
  const attributes = { ...ATTRIBUTES, ...moreAttributes };
  const terms = { attributes, holderId: text.holderId, context };
  let issuer, publicKey;

  beforeAll(async () => {
    [issuer, publicKey] = await openKeys(
      IssuerKey,
      IssuerPublicKey,
      { text, bytes },
      { ...SCHEMA, ...moreSchema },
    );
  });

  test("a holder's secret opens, and keeps its issuer", async () => {
    const secret = await HolderSecret.fromText(text.secret);
    expect([secret.issuer, secret.toBytes()]).toEqual([NAME, bytes.secret]);
    expect((await HolderSecret.fromBytes(bytes.secret)).toText()).toBe(text.secret);
  });

  // Another id would be a new person. Another response, beside the first, would give away the issuer's key.
  test('a new request from a secret that was never used has the same holder id and response', async () => {
    const secret = await HolderSecret.fromText(text.newSecret);
    const { request, holderId } = publicKey.request({ secret, attributes, context });
    expect([holderId, secret.toText()]).toEqual([text.holderId, text.secret]);
    expect(issuer.issue(request, terms)).toEqual(bytes.response);
  });

  test('a pending credential is still answered, and becomes the stored one', async () => {
    const pending = await PendingCredential.fromBytes(bytes.pending, { publicKey });
    expect(issuer.issue(pending.request, terms)).toEqual(bytes.response);
    expect(pending.finalize(bytes.response).toBytes()).toEqual(bytes.credential);
  });

  test('a credential keeps its attributes, its pseudonym and its rate tags', async () => {
    const credential = await Credential.fromBytes(bytes.credential, { publicKey });
    expect(credential.attributes).toEqual(attributes);
    const policy = { pseudonym: { scope: POLICY.rateLimit.scope } };
    const showing = credential.show({ policy });
    expect([showing.tag, publicKey.verify({ ...showing, policy })]).toEqual([text.pseudonym, true]);
    expect(credential.show({ policy: POLICY, counter: STORED_COUNTER }).tag).toBe(text.rateTag);
  });

  test('a token verifies', () => {
    const showing = { token: bytes.token, disclosed: { tier: 3 }, tag: text.rateTag };
    expect(publicKey.verify({ ...showing, policy: POLICY, context })).toBe(true);
  });
});

describe('credential-balance-fast', () => {
  const { text, bytes } = readFixture('credential-balance-fast');
  let issuer, publicKey;

  beforeAll(async () => {
    [issuer, publicKey] = await openKeys(BalanceKey, BalancePublicKey, { text, bytes }, BALANCE_SCHEMA);
  });

  test('a pending purchase gets the same response, and becomes the stored balance', async () => {
    const pending = await PendingBalance.fromBytes(bytes.purchase, { publicKey });
    expect(issuer.issue(pending.request, { ...TERMS, context })).toEqual(bytes.purchaseResponse);
    expect(pending.finalize(bytes.purchaseResponse).toBytes()).toEqual(bytes.balance);
  });

  // Were its record looked for anywhere else, every balance that has been spent could be spent again.
  test('a stored spend, and a new one of the same balance, find their record and get its change', async () => {
    const records = {
      async record({ space, key }) {
        expect([space, hex(key)]).toEqual([text.keyId, text.paymentId]);
        return { isNew: false, value: bytes.record };
      },
    };
    const balance = await Balance.fromBytes(bytes.balance, { publicKey });
    const stored = await PendingBalance.fromBytes(bytes.spending, { publicKey });
    for (const pending of [stored, balance.spend({ amount: 300, policy: SPEND_POLICY, context })]) {
      expect(await issuer.redeem({ spend: pending.request, policy: SPEND_POLICY, context, records })).toEqual(
        {
          outcome: 'replay',
          amount: 300,
          disclosed: { plan: 'plus' },
          response: bytes.response,
          paymentId: text.paymentId,
        },
      );
      expect(pending.finalize(bytes.response).toBytes()).toEqual(bytes.change);
    }
  });

  test('a balance keeps its amount and attributes, and catches up with its change', async () => {
    const balance = await Balance.fromBytes(bytes.balance, { publicKey });
    expect({ amount: balance.amount, attributes: balance.attributes }).toEqual(TERMS);
    expect(balance.catchUp({ amount: 300, response: bytes.response }).toBytes()).toEqual(bytes.change);
    expect((await Balance.fromBytes(bytes.change, { publicKey })).amount).toBe(700);
  });
});
