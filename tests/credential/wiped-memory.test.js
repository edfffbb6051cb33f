import {
  BalanceKey,
  Credential,
  HolderSecret,
  IssuerKey,
  IssuerPublicKey,
  PendingCredential,
} from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { isInMemory } from '../support/memory.js';
import { dispose, expectNoResidue, expectWipedBy } from '../support/wiping.js';
import {
  ATTRIBUTES,
  BALANCE_SCHEMA,
  buy,
  forgetfulRecords,
  NAME,
  POLICY,
  SCHEMA,
  SPEND_POLICY,
} from './support/card.js';

/** The second key's use overwrites whatever the first one's left, and both public keys stay cached. */
async function expectNoIssuerResidue(Key, schema, useUp) {
  const first = await Key.generate({ name: NAME, schema });
  const text = first.toText();
  await useUp(first);
  await expectNoResidue(
    async () => useUp(await Key.fromText(text)),
    async () => useUp(await Key.generate({ name: NAME, schema })),
  );
}

describe('nothing is left of', () => {
  test.each([
    ['narrow', {}, {}],
    ['wide', { note: { string: 60 } }, { note: 'a note that nobody else may read' }],
  ])("an issuer's key, a holder's secret or a %s credential", (_, moreSchema, moreAttributes) =>
    expectNoIssuerResidue(IssuerKey, { ...SCHEMA, ...moreSchema }, async (issuer) => {
      const publicKey = await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes());
      const account = crypto.getRandomValues(new BigUint64Array(1))[0];
      const attributes = { ...ATTRIBUTES, ...moreAttributes, account };
      const secret = await HolderSecret.fromText((await HolderSecret.generate()).toText());
      const stored = publicKey.request({ secret, attributes }).toBytes();
      const pending = await PendingCredential.fromBytes(stored, { publicKey });
      const response = issuer.issue(pending.request, { attributes, holderId: pending.holderId });
      const credential = await Credential.fromBytes(pending.finalize(response).toBytes(), { publicKey });
      credential.show({ policy: POLICY, counter: 7 });
      await refusal(() => credential.show({ policy: { where: { account: { equals: 0 } } } }), 'unsatisfied');
      dispose(issuer, secret, pending, credential);
    }),
  );

  test('a balance, its change or its key', () =>
    expectNoIssuerResidue(BalanceKey, BALANCE_SCHEMA, async (issuer) => {
      const balance = buy(issuer);
      const pending = balance.spend({ amount: 300, policy: SPEND_POLICY });
      const { response } = await issuer.redeem({
        spend: pending.request,
        policy: SPEND_POLICY,
        records: forgetfulRecords,
      });
      dispose(pending.finalize(response), balance.catchUp({ amount: 300, response }));
      await refusal(() => balance.spend({ amount: 1001 }), 'unsatisfied');
      dispose(issuer, balance, pending);
    }));
});

test("an issuer's seed is found while it is live, and not afterwards", async () => {
  const key = await IssuerKey.generate({ name: NAME, schema: SCHEMA });
  await expectWipedBy(() => key.dispose(), [key.toBytes().slice(-40, -8)]);
});

test("an issuer's seed is not kept when its schema is refused", async () => {
  const key = await IssuerKey.generate({ name: NAME, schema: SCHEMA });
  const bytes = key.toBytes();
  key.dispose();
  await refusal(() => IssuerKey.fromBytes(bytes, { schema: BALANCE_SCHEMA }), 'wrong-key');
  expect(isInMemory(bytes.slice(-40, -8))).toBe(false);
});
