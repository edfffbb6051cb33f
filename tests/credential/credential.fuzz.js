// Keys, holders' secrets and states, what issuance exchanges, showings, spends, and policies as JSON.

import assert from 'node:assert/strict';
import {
  Balance,
  BalanceKey,
  BalancePublicKey,
  Credential,
  describePolicy,
  HolderSecret,
  IssuerKey,
  IssuerPublicKey,
  PendingBalance,
  PendingCredential,
} from 'pqveil/credential';
import {
  attributesFromJson,
  attributesToJson,
  policyFromJson,
  policyToJson,
} from '../../dist/credential/json.js';
import { sealedMutator } from '../fuzz/checksums.js';
import { keyForms, keyPair } from '../fuzz/keys.js';
import { mutateJson } from '../fuzz/mutations.js';
import { assertSame, isSame, verifier } from '../fuzz/oracles.js';
import { readFixture } from '../support/fixtures.js';
import { ATTRIBUTES, POLICY, SPEND_POLICY, TERMS } from './support/card.js';
import { CONTEXT as context, STORED_CARDS } from './support/stored.js';

const BALANCE = 'credential-balance-fast';

/** The samples are the fixtures', which cost no proof. Their keys are expanded once. */
const keys = new Map();
async function open(name) {
  const fixture = readFixture(name);
  const Key = name === BALANCE ? BalanceKey : IssuerKey;
  if (!keys.has(name)) keys.set(name, await Key.fromBytes(fixture.bytes.secretKey));
  return { ...fixture, issuer: keys.get(name), publicKey: keys.get(name).publicKey };
}

const states = (Class, publicKey, samples) => ({
  samples,
  mutate: sealedMutator(Buffer.from(publicKey.keyId, 'hex')),
  async check(bytes) {
    const state = await Class.fromBytes(bytes, { publicKey });
    assertSame(state.toBytes(), bytes);
    assert.deepEqual(Object.keys(state.attributes), Object.keys(publicKey.schema));
  },
});

/** `take` must throw at all but the sample. */
const only = (sample, take) => ({
  samples: [sample],
  check(bytes) {
    take(bytes);
    assert(isSame(bytes, sample), 'An altered one was taken.');
  },
});

const OF_CREDENTIALS = {
  async Request({ issuer, publicKey, text, bytes }) {
    const { request, attributes } = await PendingCredential.fromBytes(bytes.pending, { publicKey });
    return only(request, (each) => {
      assert.match(publicKey.holderId(each), /^[0-9a-f]{64}$/);
      issuer.issue(each, { attributes, holderId: text.holderId, context });
    });
  },
  async Response({ publicKey, bytes }) {
    const pending = await PendingCredential.fromBytes(bytes.pending, { publicKey });
    return only(bytes.response, (response) => pending.finalize(response));
  },
  PendingCredential: ({ publicKey, bytes }) => states(PendingCredential, publicKey, [bytes.pending]),
  Credential: ({ publicKey, bytes }) => states(Credential, publicKey, [bytes.credential]),
  Token: ({ publicKey, text, bytes }) =>
    verifier([bytes.token], (token) =>
      publicKey.verify({ token, policy: POLICY, disclosed: { tier: 3 }, tag: text.rateTag, context }),
    ),
};

const OF_BALANCES = {
  async Request({ issuer, publicKey, bytes }) {
    const { request } = await PendingBalance.fromBytes(bytes.purchase, { publicKey });
    return only(request, (each) => issuer.issue(each, { ...TERMS, context }));
  },
  async Response({ publicKey, bytes }) {
    const balance = await Balance.fromBytes(bytes.balance, { publicKey });
    return only(bytes.response, (response) => balance.catchUp({ amount: 300, response }));
  },
  PendingCredential: ({ publicKey, bytes }) =>
    states(PendingBalance, publicKey, [bytes.purchase, bytes.spending]),
  Credential: ({ publicKey, bytes }) => states(Balance, publicKey, [bytes.balance, bytes.change]),
  async Token({ publicKey, bytes }) {
    const { request } = await PendingBalance.fromBytes(bytes.spending, { publicKey });
    return verifier([request], (spend) => publicKey.verifySpend({ spend, policy: SPEND_POLICY, context }));
  },
};

const byKind = (name, preparers, cases) =>
  Object.entries(preparers).map(([kind, prepare]) => ({
    name: `${name} ${kind}`,
    kind,
    cases,
    prepare: async () => prepare(await open(name)),
  }));

/** What is read from JSON must be written and read again as it is. `use` must take it. */
const asJson = (what, values, toJson, fromJson, use) => ({
  name: `credential ${what}, as JSON`,
  cases: 100,
  async prepare() {
    const { publicKey, bytes } = await open(STORED_CARDS[0].name);
    const credential = await Credential.fromBytes(bytes.credential, { publicKey });
    return {
      samples: values.map((value) => JSON.stringify(toJson(publicKey, value))),
      mutate: mutateJson,
      check(text) {
        let json;
        try {
          json = JSON.parse(text);
        } catch {
          return false;
        }
        const value = fromJson(publicKey, json);
        assert.deepEqual(fromJson(publicKey, toJson(publicKey, value)), value);
        use?.(value, publicKey, credential);
      },
    };
  },
});

const POLICIES = [
  POLICY,
  { where: { account: { oneOf: [1n, 2n ** 63n] }, city: { equals: 'Besançon' } }, pseudonym: { scope: 'a' } },
];

const issuing = (name, Secret, Public, fixtures) =>
  keyPair(name, ['IssuerSecretKey', Secret], ['IssuerPublicKey', Public], fixtures, {
    cases: 4,
    make: async (fixture) => (await open(fixture)).issuer,
  });

function holderSecrets() {
  const { text } = readFixture(STORED_CARDS[0].name);
  return Promise.all([text.newSecret, text.secret].map((each) => HolderSecret.fromText(each)));
}

export const targets = [
  ...issuing('credential issuer', IssuerKey, IssuerPublicKey, [STORED_CARDS[0].name]),
  ...issuing('balance issuer', BalanceKey, BalancePublicKey, [BALANCE]),
  ...keyForms("credential holder's secret", 'HolderSecret', HolderSecret, holderSecrets, {
    cases: 30,
    mutate: sealedMutator(),
  }),
  ...STORED_CARDS.flatMap(({ name }, index) => byKind(name, OF_CREDENTIALS, index === 0 ? 8 : 0)),
  ...byKind(BALANCE, OF_BALANCES, 8),
  asJson('attributes', [ATTRIBUTES], attributesToJson, attributesFromJson),
  asJson('policy', POLICIES, policyToJson, policyFromJson, (policy, publicKey, credential) => {
    describePolicy({ publicKey, policy });
    assert.doesNotThrow(() => credential.unmet(policy), 'The module refused a policy that had been checked.');
  }),
];
