import { Balance, BalanceKey, BalancePublicKey, PendingBalance, PqveilError } from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { expectRedacted, flipped, hex, refusal } from '../support/checks.js';
import { refusalAbout } from './support/api.js';

// All 88 bits that a balance has room for.
const schema = { plan: ['free', 'pro'], expires: 'date', team: 65 };
const attributes = { plan: 'pro', expires: '2027-06-30', team: 2n ** 65n - 1n };
const seller = await BalanceKey.generate({ name: 'shop.example', schema });
const { publicKey } = seller;
const terms = { amount: 1000, attributes, context: 'order 1' };
const purchase = publicKey.request(terms);
const balance = purchase.finalize(seller.issue(purchase.request, terms));

const policy = { disclose: ['plan'], where: { expires: { atLeast: '2026-12-30' } } };
const context = 'article 1';
const pending = balance.spend({ amount: 30, policy, context });
const claim = { spend: pending.request, policy, context };
const rival = balance.spend({ amount: 1 });

/** A store that yields before and after it acts, as a database would. */
function newRecords() {
  const entries = new Map();
  async function record({ space, key, value }) {
    await null;
    const isNew = !entries.has(space + hex(key));
    if (isNew) entries.set(space + hex(key), Buffer.from(value));
    await null;
    return { isNew, value: entries.get(space + hex(key)) };
  }
  return { entries, record };
}

describe('buying', () => {
  test('gives the amount and the attributes, and one response for one request', () => {
    expect([purchase.amount, balance.amount, balance.attributes]).toEqual([1000, 1000, attributes]);
    expect(purchase.finalize(seller.issue(purchase.request, terms)).toBytes()).toEqual(balance.toBytes());
    expectRedacted(balance, 'Balance');
    expectRedacted(purchase, 'PendingBalance');
  });

  test('refuses other terms, another target and another proof', async () => {
    for (const change of [{ amount: 999 }, { attributes: { ...attributes, plan: 'free' } }, { context: '' }])
      await refusal(() => seller.issue(purchase.request, { ...terms, ...change }), 'invalid-request');
    for (const byte of [11, 47, purchase.request.length - 1])
      await refusal(() => seller.issue(flipped(purchase.request, 8 * byte), terms), 'invalid-request');
  });

  test.each([[0], [-1], [1.5], ['5'], [5n], [undefined], [2 ** 32 + 1, 'too-large']])(
    'an amount of %s is refused everywhere',
    async (amount, code = 'invalid-argument') => {
      await refusal(() => publicKey.request({ ...terms, amount }), code, /amount/);
      await refusal(() => seller.issue(purchase.request, { ...terms, amount }), code, /amount/);
      await refusal(() => balance.spend({ amount }), code, /amount/);
      await refusal(() => balance.catchUp({ amount, response: new Uint8Array() }), code, /amount/);
    },
  );
});

describe('spending', () => {
  test('the largest balance is spent to nothing, across restarts of both sides', async () => {
    const plain = await BalanceKey.generate({ name: 'shop.example' });
    const key = await BalanceKey.fromText(plain.toText());
    const options = { publicKey: await BalancePublicKey.fromText(plain.publicKey.toText()) };
    const [records, amount] = [newRecords(), 2 ** 32 - 1];
    const bought = options.publicKey.request({ amount });
    let held = bought.finalize(plain.issue(bought.request, { amount }));
    for (const price of [1, 2 ** 31, 2 ** 31 - 2]) {
      const change = await PendingBalance.fromBytes(held.spend({ amount: price }).toBytes(), options);
      const paid = await key.redeem({ spend: change.request, records });
      expect(paid).toMatchObject({ outcome: 'paid', amount: price });
      held = await Balance.fromBytes(change.finalize(paid.response).toBytes(), options);
    }
    expect([held.amount, records.entries.size]).toEqual([0, 3]);
    await refusal(() => held.spend({ amount: 1 }), 'unsatisfied');
  });

  test('needs enough credit and a policy that is met, and has no tag', async () => {
    await refusal(() => balance.spend({ amount: 1001 }), 'unsatisfied', /less/);
    const unmet = { where: { plan: { equals: 'free' } } };
    expect([balance.unmet(policy), balance.unmet(unmet)]).toEqual([undefined, 'plan']);
    await refusalAbout('plan', () => balance.spend({ amount: 1, policy: unmet }), 'unsatisfied');
    await refusal(
      () => balance.spend({ amount: 1, policy: { pseudonym: { scope: 'a' } } }),
      'unknown-option',
    );
  });

  test('a spend with any field changed is refused, and nothing is recorded', async () => {
    const records = newRecords();
    // The header, the key hint, the serial, the amount, the next target, the disclosed length and value, and the proof.
    const bytes = [0, 1, 2, 3, 11, 27, 31, 67, 71, 72, claim.spend.length - 1];
    const changes = [
      ...bytes.map((byte) => ({ spend: flipped(claim.spend, 8 * byte) })),
      ...[new Uint8Array(), claim.spend.subarray(0, -1), purchase.request].map((spend) => ({ spend })),
      { context: 'article 2' },
      { policy: { disclose: ['plan'] } },
    ];
    for (const change of changes)
      await refusal(() => seller.redeem({ ...claim, ...change, records }), 'invalid-token');
    expect(records.entries.size).toBe(0);
  });
});

describe('redeeming', () => {
  test('pays once, and answers a retry alike', async () => {
    const records = newRecords();
    const paid = await seller.redeem({ ...claim, records });
    expect(paid).toMatchObject({ outcome: 'paid', amount: 30, disclosed: { plan: 'pro' } });
    expect(await seller.redeem({ ...claim, records })).toEqual({ ...paid, outcome: 'replay' });
    const change = pending.finalize(paid.response);
    expect([change.amount, change.attributes]).toEqual([970, attributes]);
    const next = await seller.redeem({ spend: change.spend({ amount: 970 }).request, records });
    expect([next.outcome, next.paymentId === paid.paymentId]).toEqual(['paid', false]);
  });

  test('the same amount for something else is no replay, and an old copy catches up', async () => {
    const records = newRecords();
    const { response } = await seller.redeem({ ...claim, records });
    const expected = { outcome: 'already-spent', amount: 30, response };
    for (const other of [{ policy, context: 'article 2' }, { context }]) {
      const spend = balance.spend({ amount: 30, ...other }).request;
      expect(await seller.redeem({ spend, ...other, records })).toStrictEqual(expected);
    }
    expect(await seller.redeem({ spend: rival.request, records })).toStrictEqual(expected);
    await refusal(() => rival.finalize(response), 'invalid-response');
    await refusal(() => balance.catchUp({ amount: 29, response }), 'invalid-response');
    expect(balance.catchUp({ amount: 30, response }).toBytes()).toEqual(pending.finalize(response).toBytes());
  });

  test('an issuer cannot search for the balance with false answers to catch up with', async () => {
    const { response } = await seller.redeem({ ...claim, records: newRecords() });
    for (const amount of [1000, 1001])
      await refusal(() => balance.catchUp({ amount, response }), 'invalid-response');
  });

  test('a store never sees change, and cannot have a target of its own signed', async () => {
    const records = newRecords();
    const { response } = await seller.redeem({ ...claim, records });
    const [[name, value]] = records.entries;
    expect(hex(value)).not.toContain(hex(response.subarray(3, 19)));
    // The amount, the target and the code.
    for (const byte of [0, 4, 71]) {
      records.entries.set(name, value.with(byte, value[byte] ^ 1));
      await refusal(() => seller.redeem({ ...claim, records }), 'malformed', /record/);
    }
  });

  test('of simultaneous spends one pays, and only its change is given out', async () => {
    const records = newRecords();
    const claims = [claim, { spend: rival.request }, claim, { spend: rival.request }];
    const results = await Promise.all(claims.map((each) => seller.redeem({ ...each, records })));
    expect(results.map(({ outcome }) => outcome).sort()).toEqual([
      'already-spent',
      'already-spent',
      'paid',
      'replay',
    ]);
    expect(new Set(results.map(({ amount, response }) => `${amount} ${hex(response)}`)).size).toBe(1);
  });

  test.each([
    ['before', 'paid'],
    ['after', 'replay'],
  ])('a store that fails %s it stores loses nothing', async (when, outcome) => {
    const records = newRecords();
    async function record(entry) {
      if (when === 'after') await records.record(entry);
      throw new Error('The connection broke.');
    }
    await refusal(() => seller.redeem({ ...claim, records: { record } }), 'unavailable', /again/);
    const retry = await seller.redeem({ ...claim, records });
    expect([retry.outcome, pending.finalize(retry.response).amount]).toEqual([outcome, 970]);
  });

  test("a store gets the key's space and expiry, and its own refusal passes through", async () => {
    const expiresAt = new Date('2030-01-01');
    const record = (entry) =>
      Promise.reject(new PqveilError('wrong-key', `${entry.space} ${+entry.expiresAt}`));
    const message = await refusal(
      () => seller.redeem({ ...claim, records: { record }, expiresAt }),
      'wrong-key',
    );
    expect(message).toBe(`${publicKey.keyId} ${+expiresAt}`);
  });

  test.each([
    ['nothing', () => undefined],
    ['true', () => true],
    ['a row count', ({ value }) => ({ isNew: 1, value })],
    ['a part of the value', ({ value }) => ({ isNew: false, value: value.subarray(1) })],
    ['another value as new', ({ value }) => ({ isNew: true, value: value.fill(1) })],
  ])('a store that gives %s releases no change', (_, record) =>
    refusal(() => seller.redeem({ ...claim, records: { record } }), 'wrong-store'),
  );

  test.each([false, 1, 'true', {}, undefined])(
    'a verifier that gives %j has not said yes',
    async (verdict) => {
      const records = newRecords();
      const verifier = { verifySpend: async () => verdict };
      await refusal(() => seller.redeem({ ...claim, records, verifier }), 'invalid-token');
      expect(records.entries.size).toBe(0);
    },
  );

  test('what is answered is what was verified, whatever happens to the arguments meanwhile', async () => {
    const records = newRecords();
    const mine = {
      spend: Buffer.from(claim.spend),
      policy: structuredClone(policy),
      context: Buffer.from(context),
    };
    async function verifySpend({ publicKey: key, ...given }) {
      await null;
      const isValid = key.verifySpend(given);
      given.spend.fill(0, 27, 67);
      return isValid;
    }
    const redeeming = seller.redeem({ ...mine, records, verifier: { verifySpend } });
    mine.spend.fill(0, 27, 67);
    mine.context.fill(0);
    mine.policy.where.expires.atLeast = '2000-01-01';
    expect(pending.finalize((await redeeming).response).amount).toBe(970);
    expect((await seller.redeem({ ...claim, records })).outcome).toBe('replay');
  });

  test.each([{ records: undefined }, { verifier: {} }, { expiresAt: '2030-01-01' }, { spend: 'AAAA' }])(
    '%j is refused',
    (change) =>
      refusal(() => seller.redeem({ ...claim, records: newRecords(), ...change }), 'invalid-argument'),
  );
});
