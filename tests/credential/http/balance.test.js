import { randomUUID } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { buyBalance } from '../../../dist/credential/http/client-issuance.js';
import { proveSpend } from '../../../dist/credential/http/client-proofs.js';
import { askSite, sendProof } from '../../../dist/credential/http/client-site.js';
import { contextOf, decodeProof, encodeFrame } from '../../../dist/credential/http/wire.js';
import { readRequest } from '../../../dist/privacy-pass/site-request.js';
import {
  balanceKey,
  connect,
  dropReply,
  dropRequest,
  SELLER,
  SHOP,
  shopOf,
  verdictOf,
  withProof,
  withRequest,
} from './support/deployment.js';
import { setClock, sharedStore } from './support/surroundings.js';

const records = await sharedStore();
const [key, nextKey] = await Promise.all([balanceKey(), balanceKey()]);
const lost = { code: 'network-error' };

/** A customer with a paid order of 10 credits, at a shop whose handler is a spy. */
function enter(options, { charge = { price: 3 }, respond = () => new Response('goods') } = {}) {
  const shop = shopOf(key, records, options);
  const handler = vi.fn(respond);
  const paid = shop.charge(charge, handler);
  const route = (request) => (request.url.includes('/balance') ? shop.handle : paid)(request);
  const network = connect(route);
  const order = `paid ${randomUUID()}`;
  // Collecting an order again tells what is left of it.
  const buy = () => network.client.buy(SELLER, { order });
  const go = (path = '/') => network.client.fetch(`${SHOP}${path}`);
  const payments = () => handler.mock.calls.map(([, payment]) => payment);
  return Object.assign(network, { shop, route, order, buy, go, payments });
}

describe('buying', () => {
  test('an order gives one balance, to one of those who ask at once', async () => {
    const { route, order, client } = enter();
    const results = await Promise.allSettled([1, 2].map(() => connect(route).client.buy(SELLER, { order })));
    expect(results.map(({ value, reason }) => value ?? reason.code).sort()).toEqual([10, 'already-used']);
    await expect(client.buy(SELLER, { order })).rejects.toMatchObject({ code: 'already-used' });
    await expect(client.buy(SELLER, { order: 'unpaid' })).rejects.toMatchObject({ code: 'forbidden' });
  });

  test.for([
    ['request', dropRequest],
    ['reply', dropReply],
  ])('a lost %s loses nothing, even across a rotation', async ([, drop]) => {
    let keys = [{ key }];
    const network = enter({ keys: () => keys });
    network.once(withRequest, drop);
    await expect(network.buy()).rejects.toMatchObject(lost);
    keys = [{ key: nextKey }, { key }];
    expect(await network.buy()).toBe(10);
    expect(await verdictOf(network.go())).toBe(200);
    expect(await network.buy()).toBe(7);
  });

  test('a request that arrives after its successor was made still gives the balance', async () => {
    let amount = 10;
    const network = enter({ authorize: ({ order }) => ({ orderId: order, amount }) });
    network.once(withRequest, dropRequest);
    await expect(network.buy()).rejects.toMatchObject(lost);
    const delayed = network.sent.at(-1);
    amount = 20;
    network.once(withRequest, async (_, deliver) => {
      amount = 10;
      await deliver(delayed.copy());
      return deliver();
    });
    expect(await network.buy()).toBe(10);
  });
});

describe('charging', () => {
  test('spends follow one another until too little is left', async () => {
    const { buy, go, payments } = enter();
    await buy();
    expect(await Promise.all([go(), go(), go()].map(verdictOf))).toEqual([200, 200, 200]);
    await expect(go()).rejects.toMatchObject({ code: 'no-credential' });
    expect(await buy()).toBe(1);
    expect(payments()[0]).toEqual({
      amount: 3,
      disclosed: {},
      paymentId: expect.any(String),
      isReplay: false,
    });
    expect(new Set(payments().map(({ paymentId }) => paymentId)).size).toBe(3);
  });

  test.for([
    ['throws', () => Promise.reject(new Error('secret')), 500],
    ['returns nothing', () => undefined, 500],
    ['returns a network error', () => Response.error(), 500],
    ['redirects', () => Response.redirect('https://elsewhere.example/', 307), 307],
    ['has no content', () => new Response(null, { status: 204 }), 204],
    [
      'refuses',
      () => new Response('no', { status: 402, headers: { 'cache-control': 'public, pqveil-spent=1' } }),
      402,
    ],
  ])('the change arrives when the handler %s', async ([, respond, status]) => {
    const onError = vi.fn();
    const network = enter({ onError }, { respond });
    await network.buy();
    network.once(withProof, async (_, deliver) => {
      const response = await deliver();
      // A browser would hide the headers of a redirect.
      expect(Math.floor(response.status / 100)).not.toBe(3);
      return response;
    });
    const response = await network.go();
    expect([response.status, await network.buy()]).toEqual([status, 7]);
    expect(await response.text()).not.toContain('secret');
    expect(onError).toHaveBeenCalledTimes(Number(status === 500));
  });

  test('a retry is a replay, though the challenge has expired and the price has risen', async () => {
    setClock('2090-01-01T00:00Z');
    let price = 3;
    const network = enter({}, { charge: { price: () => price } });
    await network.buy();
    network.once(withProof, dropReply);
    await expect(network.go()).rejects.toMatchObject(lost);
    const sent = network.sent.at(-1);
    price = 5;
    setClock('2090-01-01T23:00Z');
    expect([await verdictOf(network.go()), await network.buy()]).toEqual([200, 7]);
    const [first, second] = network.payments();
    expect(second).toEqual({ ...first, isReplay: true });
    expect(await verdictOf(network.route(sent.copy({}, `${SHOP}/other`)))).toBe('402 invalid-token');
  });

  test('one payment runs a handler at most four times', async () => {
    const network = enter();
    await network.buy();
    await network.go();
    const sent = network.sent.at(-1);
    const verdicts = await Promise.all([1, 2, 3, 4].map(() => verdictOf(network.route(sent.copy()))));
    expect(verdicts.toSorted()).toEqual([200, 200, 200, '409 already-used']);
    expect(network.payments()).toHaveLength(4);
  });

  test('a retry past retryFor gets its change, and no second delivery', async () => {
    setClock('2090-01-01T00:00Z');
    const network = enter();
    await network.buy();
    network.once(withProof, dropReply);
    await expect(network.go()).rejects.toMatchObject(lost);
    setClock('2090-01-02T00:00:01Z');
    expect([await verdictOf(network.go()), await network.buy()]).toEqual(['409 already-used', 7]);
    expect(network.payments()).toHaveLength(1);
  });

  test.for([
    ['expired', 3, '2090-01-01T00:05:01Z'],
    ['request-mismatch', 5, '2090-01-01T00:00Z'],
  ])('a spend that never arrived is refused as %s, and pays nothing', async ([code, later, time]) => {
    setClock('2090-01-01T00:00Z');
    let price = 3;
    const network = enter({}, { charge: { price: () => price } });
    await network.buy();
    network.once(withProof, dropRequest);
    await expect(network.go()).rejects.toMatchObject(lost);
    price = later;
    setClock(time);
    expect(await verdictOf(network.route(network.sent.at(-1).copy()))).toBe(`402 ${code}`);
    expect([await verdictOf(network.go()), await network.buy()]).toEqual([200, 10 - later]);
  });

  test('a holder that missed its change catches up at its next spend', async () => {
    const network = enter();
    await network.buy();
    network.once(withProof, dropReply);
    await expect(network.go('/a')).rejects.toMatchObject(lost);
    expect([await verdictOf(network.go('/b')), await network.buy()]).toEqual([200, 4]);
    expect([await verdictOf(network.go('/a')), await network.buy()]).toEqual([200, 4]);
    expect(network.payments().map(({ isReplay }) => isReplay)).toEqual([false, false, true]);
  });

  test('a store that fails after recording a spend loses no credit and no delivery', async () => {
    const record = vi.fn((entry) => records.record(entry));
    const { buy, go, payments } = enter({
      records: { record, lookUp: (address) => records.lookUp(address) },
      onError() {},
    });
    await buy();
    record.mockImplementationOnce((entry) => records.record(entry).then(dropRequest));
    expect([await verdictOf(go()), await verdictOf(go()), await buy()]).toEqual(['503 unavailable', 200, 7]);
    expect(payments()).toMatchObject([{ isReplay: true }]);
  });

  test('a spend of less than the price buys nothing, whichever price it names', async () => {
    const { route, order, payments } = enter();
    const fetch = (...given) => route(new Request(...given));
    const kept = [];
    const drafts = { add: (draft) => kept.push(draft), list: () => kept };
    const { balance, publicKey } = await buyBalance({ seller: SELLER, order, drafts, fetch });
    const { challenge, request } = await askSite({ request: await readRequest(SHOP), fetch });
    const send = (proof) => sendProof({ request, proof, fetch });
    const { proof } = proveSpend({ challenge: { ...challenge, price: 1 }, balance, publicKey });
    expect((await send(proof)).error.code).toBe('request-mismatch');

    const { token, ...fields } = { ...decodeProof(proof), price: 3 };
    const short = balance.spend({ amount: 1, context: contextOf(challenge.requestDigest, fields) });
    for (let tries = 0; tries < 2; tries++)
      expect(balance.catchUp((await send(encodeFrame(fields, short.request))).catchUp).amount).toBe(9);
    expect(payments()).toEqual([]);
  });

  test('attributes are checked and disclosed, in the verifier, and expiry is bounded', async () => {
    const dated = await balanceKey({ expires: 'date', plan: ['free', 'pro'] });
    const verifySpend = vi.fn(async ({ publicKey, ...spend }) => publicKey.verifySpend(spend));
    const authorize = ({ order }) => ({
      orderId: order,
      amount: 10,
      attributes: { expires: '2090-01-01', plan: 'pro' },
    });
    const options = { keys: [{ key: dated }], authorize, verifier: { verifySpend } };
    const { buy, go, payments } = enter(options, { charge: { price: 1, policy: { disclose: ['plan'] } } });
    await buy();
    await go();
    expect(payments()[0].disclosed).toEqual({ plan: 'pro' });
    expect(verifySpend).toHaveBeenCalledOnce();
    setClock('2090-01-02');
    await expect(go()).rejects.toMatchObject({ code: 'unsatisfied', attribute: 'expires' });
  });

  test('redeem() challenges with the price, and a bad price is refused at once', async () => {
    const { shop } = enter();
    const { response } = await shop.redeem(new Request(SHOP), { price: 4 });
    expect([response.status, (await response.json()).challenge.price]).toEqual([402, 4]);
    for (const price of [0, 1.5, '3', 2 ** 32, undefined])
      expect(() => shop.charge({ price }, () => {})).toThrow(/price must be/);
  });
});
