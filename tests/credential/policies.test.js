// Random policies, against what plain JavaScript says of them.
import fc from 'fast-check';
import { describePolicy, IssuerKey } from 'pqveil/credential';
import { expect, test } from 'vitest';
import {
  attributesFromJson,
  attributesToJson,
  policyFromJson,
  policyToJson,
} from '../../dist/credential/json.js';
import { refusal } from '../support/checks.js';
import { ATTRIBUTES, obtain, refusalAbout, SCHEMA } from './support/api.js';

const issuer = await IssuerKey.generate({ name: 'id.example', schema: SCHEMA });
const { publicKey } = issuer;
const credential = await obtain(issuer, ATTRIBUTES);

/** Each attribute's neighbours and extremes, and values that differ from it in one byte alone. */
const OTHERS = {
  born: ['0001-01-01', '2000-02-28', '2000-03-01', '9999-12-31'],
  student: [false],
  country: ['DE', 'IT'],
  points: [0, 44, 255, 299, 301, 512, 65_535],
  account: [0n, 5n, ATTRIBUTES.account - 1n, ATTRIBUTES.account + 1n, 2n ** 64n - 1n],
  city: ['', 'Besanço', 'Besançon ', 'besançon'],
  tier: [0, 2, 4, 11, 15],
};

function conditionsOn(name) {
  const value = fc.oneof(fc.constant(ATTRIBUTES[name]), fc.constantFrom(...OTHERS[name]));
  const bounds = ['student', 'country', 'city'].includes(name) ? {} : { atLeast: value, atMost: value };
  const tests = { equals: value, ...bounds, oneOf: fc.array(value, { minLength: 1, maxLength: 5 }) };
  return fc
    .subarray(Object.keys(tests), { minLength: 1 })
    .chain((chosen) => fc.record(Object.fromEntries(chosen.map((each) => [each, tests[each]]))));
}

const NAMES = Object.keys(SCHEMA);
const policies = fc.record({
  disclose: fc.shuffledSubarray(NAMES),
  where: fc
    .shuffledSubarray(NAMES, { minLength: 1, maxLength: 3 })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, conditionsOn(name)])))),
});

const meets = (value, { equals = value, atLeast = value, atMost = value, oneOf = [value] } = {}) =>
  value === equals && value >= atLeast && value <= atMost && oneOf.includes(value);
const firstUnmet = ({ where }) => NAMES.find((name) => !meets(ATTRIBUTES[name], where[name]));
const samples = fc.sample(policies, { seed: 17, numRuns: 400 });
const viaJson = (value) => JSON.parse(JSON.stringify(value));

test('unmet() agrees with JavaScript, and each attribute fails somewhere', () => {
  expect(samples.map((policy) => credential.unmet(policy))).toEqual(samples.map(firstUnmet));
  expect(new Set(samples.map(firstUnmet))).toEqual(new Set([undefined, ...NAMES]));
});

test('a policy that is met is shown, and verifies on the other side of JSON', () => {
  const met = samples.filter((policy) => !firstUnmet(policy)).slice(0, 16);
  expect(met).toHaveLength(16);
  for (const policy of met) {
    const received = policyFromJson(publicKey, viaJson(policyToJson(publicKey, policy)));
    const { token, disclosed } = credential.show({ policy: received });
    expect(disclosed).toStrictEqual(
      Object.fromEntries(policy.disclose.map((name) => [name, ATTRIBUTES[name]])),
    );
    const sent = attributesFromJson(publicKey, viaJson(attributesToJson(publicKey, disclosed)));
    expect(publicKey.verify({ token, policy, disclosed: sent })).toBe(true);
  }
});

test('JSON has one spelling of a wide integer, and none of a narrow one', async () => {
  for (const account of ['01', '-1', '1e3', '0x10', ' 1', '', `${2n ** 64n}`, ['1']]) {
    await refusalAbout('account', () => attributesFromJson(publicKey, { account }));
    await refusalAbout('account', () =>
      policyFromJson(publicKey, { where: { account: { atLeast: account } } }),
    );
  }
  await refusalAbout('points', () => attributesFromJson(publicKey, { points: '1' }));
  await refusalAbout('points', () => policyFromJson(publicKey, { where: { points: null } }));
  await refusalAbout(
    '__proto__',
    () => attributesFromJson(publicKey, JSON.parse('{"__proto__":1}')),
    'unknown-attribute',
  );
  for (const json of [null, [], 'policy', { where: null }])
    await refusal(() => policyFromJson(publicKey, json), 'invalid-argument');
});

test('a description has everything that a site learns', () => {
  const policy = {
    disclose: ['city'],
    where: {
      born: { atMost: '2008-12-30' },
      student: { equals: false },
      country: { oneOf: ['FR', 'DE'] },
      points: { atLeast: 0, atMost: 500 },
      tier: { atLeast: 3, atMost: 3 },
    },
    rateLimit: { scope: 'forum.example', epoch: '2026-12-30', limit: 5 },
  };
  expect(describePolicy({ publicKey, policy, attributes: ATTRIBUTES })).toEqual([
    { kind: 'issuer', text: 'You hold a credential from "id.example".' },
    { kind: 'disclosed', attribute: 'city', text: 'Your "city" is "Besançon".' },
    { kind: 'condition', attribute: 'born', text: 'Your "born" is on or before 2008-12-30.' },
    { kind: 'condition', attribute: 'student', text: 'Your "student" is exactly false.' },
    { kind: 'condition', attribute: 'country', text: 'Your "country" is one of "DE", "FR".' },
    { kind: 'condition', attribute: 'points', text: 'Your "points" is at least 0 and at most 500.' },
    { kind: 'condition', attribute: 'tier', text: 'Your "tier" is exactly 3.' },
    { kind: 'rate-limit', text: expect.stringContaining('limit of 5 at "forum.example" for "2026-12-30"') },
  ]);
});

test("a site's words cannot leave their quotes, or reorder a description", () => {
  const policy = { disclose: ['city'], pseudonym: { scope: 'a". Nothing\n\u202e' } };
  expect(
    describePolicy({ publicKey, policy })
      .slice(1)
      .map(({ text }) => text),
  ).toEqual(['The value of your "city".', expect.stringContaining('at "a\\". Nothing\\n\\u{202e}", which')]);
});
