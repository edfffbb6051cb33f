// No branch, address or division in either shipped module of `pqveil/credential` may depend on a secret.

import {
  BalanceKey,
  BalancePublicKey,
  HolderSecret,
  IssuerKey,
  IssuerPublicKey,
  init,
} from 'pqveil/credential';
import { beforeAll, describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import {
  ATTRIBUTES,
  BALANCE_SCHEMA,
  buy,
  forgetfulRecords,
  NAME,
  POLICY,
  SCHEMA,
  SPEND_POLICY,
  TERMS,
} from './support/card.js';
import { challengeHooks, withFixedChallenges } from './support/fixed-challenges.js';

const EXPAND_KEY = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::set_p3';
const EVALUATE_MAP = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::evaluate_with';
/** Each attempt at a preimage calls this once. */
const IN_ATTEMPT = 'pqveil_schemes::blocks::trapdoor::map::PublicMap::add_whipped';
const GRIND = 'pqveil_proofs::challenge::Grinder::attempt';

const instrumented = {};
async function trace(name, heapBytes, load) {
  function start({ wasm }) {
    instrumented[name] = wasm;
    return load();
  }
  const traced = await loadTraced(name, start, {
    heapBytes,
    hooks: challengeHooks((...range) => traced.bytes(...range)),
  });
  return traced;
}
const small = await trace('credential', 8 << 20, () => init({ wasm: (name) => instrumented[name] }));
// An empty key loads this module but hashes nothing, which must wait until the hooks are attached.
const full = await trace('credential-full', 32 << 20, () =>
  refusal(() => BalancePublicKey.fromBytes(new Uint8Array()), 'truncated'),
);

/** Holders who meet `POLICY` by nothing and by the most, with other members of its set and counters at both ends. */
const HOLDERS = [
  { counter: 0, born: '2008-12-30', country: 'DE', points: 100, account: 0n, city: '' },
  {
    counter: 999,
    born: '0001-01-01',
    country: 'FR',
    points: 65_535,
    account: 2n ** 64n - 1n,
    city: 'Saint-Amarin',
  },
];

describe.each([
  ['narrow', {}, () => ({})],
  ['wide', { note: { string: 60 } }, (index) => ({ note: 'ÿ'.repeat(30 * index) })],
])(
  'the holder of a %s credential, whatever its secret and its attributes,',
  async (layout, moreSchema, more) => {
    const issuer = await withSeed(layout, () =>
      IssuerKey.generate({ name: NAME, schema: { ...SCHEMA, ...moreSchema } }),
    );
    const publicKey = await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes());
    const holders = [];
    for (const [index, { counter, ...values }] of HOLDERS.entries()) {
      const attributes = { ...ATTRIBUTES, ...values, ...more(index) };
      const secret = await withSeed(index, () => HolderSecret.generate());
      const pending = publicKey.request({ secret, attributes });
      const response = issuer.issue(pending.request, { attributes, holderId: pending.holderId });
      holders.push({
        counter,
        attributes,
        secret,
        pending,
        response,
        credential: pending.finalize(response),
      });
    }

    test('shows alike under the same challenges, whatever the preimage and the counter', async () => {
      const run = ({ credential, counter }) =>
        withFixedChallenges(() => credential.show({ policy: POLICY, counter }).token);
      expectConstantTime(await small.traces(holders, { run }), GRIND);
    });

    // The layouts differ only in the hash, which a showing both computes and proves.
    if (layout === 'wide') return;

    test('requests alike under the same challenges', async () => {
      const run = ({ secret, attributes }) =>
        withFixedChallenges(() => publicKey.request({ secret, attributes }).request);
      expectConstantTime(await small.traces(holders, { run }), GRIND);
    });

    test('finalizes alike, whatever the preimage', async () => {
      const run = ({ pending, response }) => pending.finalize(response).toBytes();
      expectConstantTime(await small.traces(holders, { run }), EVALUATE_MAP);
    });
  },
);

test("every holder's secret is made, written and read alike", async () => {
  const run = async () => (await HolderSecret.fromText((await HolderSecret.generate()).toText())).toBytes();
  expectConstantTime(await small.traces(times(4, String), { run }));
});

const newBank = () => BalanceKey.generate({ name: NAME, schema: BALANCE_SCHEMA });
const bank = await withSeed('bank', newBank);
/** One is left with nothing, and one borrows through 31 bits. */
const purchases = [
  { amount: 1, attributes: { ...TERMS.attributes, expires: '2026-12-30' } },
  { amount: 2 ** 31, attributes: { ...TERMS.attributes, expires: '9999-12-31' } },
];
const balances = await withSeed('balances', () => purchases.map((terms) => buy(bank, terms)));
bank.dispose();

describe('the holder of a balance, whatever it holds,', () => {
  test('requests alike under the same challenges', async () => {
    const run = (terms) => withFixedChallenges(() => bank.publicKey.request(terms).request);
    expectConstantTime(await full.traces(purchases, { run }), GRIND);
  });

  test('spends alike under the same challenges', async () => {
    const run = (balance) =>
      withFixedChallenges(() => balance.spend({ amount: 1, policy: SPEND_POLICY }).request);
    expectConstantTime(await full.traces(balances, { run }), GRIND);
  });
});

// Both kinds of key expand and answer through the same code.
describe('an issuer', () => {
  let generations;

  // Memory is restored after a traced run, so these keys do not stay expanded in the caches.
  beforeAll(async () => {
    const run = async () => (await BalanceKey.fromText((await newBank()).toText())).toBytes();
    generations = await full.traces(times(2, String), { run });
  });

  test('generates, writes and reads every key alike', () => expectConstantTime(generations, EXPAND_KEY));

  // Checking a proof follows its public challenges, so a verifier that takes anything leaves only the answer to trace.
  test('reveals only its number of attempts, whatever the key and the target', async () => {
    const [HINT, TARGET] = [3, 3 + 8 + 16 + 4];
    const { request } = await withSeed('spend', () => balances[0].spend({ amount: 1 }));
    async function prepare(index) {
      const [key, spend] = [await BalanceKey.fromBytes(generations[index % 2].result), request.slice()];
      spend.set(Buffer.from(key.publicKey.keyId, 'hex').subarray(0, 8), HINT);
      return { key, spend: spend.fill(85 * index, TARGET, TARGET + 36) };
    }
    const verifier = { verifySpend: async () => true };
    const traces = await full.traces([0, 1, 2, 3], {
      prepare,
      run: async ({ key, spend }) =>
        (await key.redeem({ spend, records: forgetfulRecords, verifier })).response,
    });
    const attempts = traces.map((each) => each.count('calls', IN_ATTEMPT));
    const alike = traces.filter((_, index) => attempts[index] === Math.min(...attempts));
    expect(alike.length).toBeGreaterThan(2);
    expectConstantTime(alike, EVALUATE_MAP);
  });
});
