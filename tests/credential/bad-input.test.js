import * as blind from 'pqveil/blind';
import * as api from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { ATTRIBUTES, obtain, refusalAbout, SCHEMA } from './support/api.js';

const { Balance, BalanceKey, BalancePublicKey, Credential, HolderSecret, IssuerKey, IssuerPublicKey } = api;
const issuer = await IssuerKey.generate({ name: 'id.example', schema: SCHEMA });
const { publicKey } = issuer;
const secret = await HolderSecret.generate();
const credential = await obtain(issuer, ATTRIBUTES, secret);
const bytes = new Uint8Array(1);
const holderId = 'ab'.repeat(32);

const UNFIT = {
  tier: [16, -1, 1.5, Number.NaN, Number.POSITIVE_INFINITY, 16n, -1n, '3', true, null, undefined, [3]],
  points: [65_536, 2 ** 32],
  account: [2n ** 64n, 2 ** 53],
  student: [1, 'true', null],
  country: ['ES', 'fr', 1, ['FR']],
  born: [
    new Date(0),
    0,
    '2001-02-29',
    '2000-13-01',
    '2000-2-9',
    '0000-12-31',
    '10000-01-01',
    '2000-01-01T00:00Z',
    '2000-01-01\n',
  ],
  city: ['thirteen byte', 'ééééééa', 'a\0', '\ud800', 5, bytes],
};

describe.each(Object.entries(UNFIT))('what does not fit %s', (name, values) => {
  test('is refused as a value, by both sides', async () => {
    for (const value of values) {
      const attributes = { ...ATTRIBUTES, [name]: value };
      await refusalAbout(name, () => publicKey.request({ secret, attributes }));
      await refusalAbout(name, () => issuer.issue(bytes, { attributes, holderId }));
    }
  });

  test('is refused in a condition, by both sides', async () => {
    for (const value of values) {
      for (const condition of [
        { equals: value },
        { atLeast: value },
        { atMost: value },
        { oneOf: [value] },
      ]) {
        const policy = { where: { [name]: condition } };
        await refusalAbout(name, () => credential.show({ policy }));
        await refusalAbout(name, () => publicKey.verify({ token: bytes, policy }));
      }
    }
  });
});

test('an error does not quote the value', async () => {
  const attributes = { ...ATTRIBUTES, city: 'Saint-Germain-en-Laye' };
  expect(await refusalAbout('city', () => publicKey.request({ secret, attributes }))).not.toMatch(/Saint/);
});

test('a missing or an unknown attribute is named', async () => {
  const { tier: _, ...fewer } = ATTRIBUTES;
  await refusalAbout(
    'tier',
    () => publicKey.request({ secret, attributes: fewer }),
    'invalid-argument',
    /missing/,
  );
  for (const name of ['age', 'constructor', '__proto__']) {
    const calls = [
      () => publicKey.request({ secret, attributes: { ...ATTRIBUTES, [name]: 1 } }),
      () => credential.unmet({ disclose: [name] }),
      () => publicKey.verify({ token: bytes, policy: { where: { [name]: { equals: 1 } } } }),
    ];
    for (const call of calls)
      await refusalAbout(name, call, 'unknown-attribute', /which has "born", "student"/);
  }
});

describe('a policy that would ask less than its author meant', () => {
  const verify = (policy) => () => publicKey.verify({ token: bytes, policy });
  const range = (length) => Array.from({ length }, (_, index) => index);

  test.each([
    ['an empty condition', 'tier', {}],
    ['an undefined condition', 'tier', undefined],
    ['a bare value', 'tier', 3],
    ['an undefined bound beside a real one', 'tier', { atLeast: undefined, atMost: 9 }],
    ['an undefined set', 'tier', { equals: 3, oneOf: undefined }],
    ['an inherited bound', 'tier', Object.assign(Object.create({ atLeast: 5 }), { atMost: 9 })],
    ['a misspelt bound', 'tier', { atleast: 5 }, 'unknown-option'],
    ['an empty set', 'tier', { oneOf: [] }],
    ['a set with a hole', 'tier', { oneOf: new Array(1) }],
    ['a string for a set', 'country', { oneOf: 'FR' }],
    ['a bound on a boolean', 'student', { atLeast: true }],
    ['a bound on an enumeration', 'country', { atMost: 'FR' }],
    ['a bound on a string', 'city', { atLeast: 'A' }],
    ['a set that is too large', 'points', { oneOf: range(1025) }, 'too-large'],
  ])('%s', (_, name, condition, code) => refusalAbout(name, verify({ where: { [name]: condition } }), code));

  const rateLimit = { scope: 'a', epoch: 'b', limit: 1 };
  test.each([
    ['none', undefined],
    ['a promise', Promise.resolve({})],
    ['conditions outside where', { tier: { atLeast: 3 } }, 'unknown-option'],
    ['a Map', { where: new Map([['tier', { atLeast: 5 }]]) }],
    ['inherited conditions', { where: Object.create({ tier: { atLeast: 5 } }) }],
    ['null for conditions', { where: null }],
    ['one name for a list', { disclose: 'tier' }],
    ['two tags', { pseudonym: { scope: 'a' }, rateLimit }],
    ['true for a pseudonym', { pseudonym: true }],
    ['no scope', { pseudonym: {} }],
    ['an empty scope', { pseudonym: { scope: '' } }],
    ['a lone surrogate in a scope', { pseudonym: { scope: '\ud800' } }],
    ['a scope that is too long', { pseudonym: { scope: 'é'.repeat(513) } }, 'too-large'],
    ['a number for an epoch', { rateLimit: { ...rateLimit, epoch: 1 } }],
    ['a limit of 0', { rateLimit: { ...rateLimit, limit: 0 } }],
    ['a limit that is too high', { rateLimit: { ...rateLimit, limit: 65_537 } }, 'too-large'],
  ])('%s', (_, policy, code = 'invalid-argument') => refusal(verify(policy), code));

  test('sets have 1,024 members in all', async () => {
    const policy = { where: { points: { oneOf: range(1024) } } };
    expect(publicKey.verify({ ...credential.show({ policy }), policy })).toBe(true);
    await refusalAbout('tier', verify({ where: { ...policy.where, tier: { oneOf: [3] } } }), 'too-large');
  });
});

const limited = { rateLimit: { scope: 'a', epoch: 'b', limit: 5 } };
test.each([
  ['no counter', () => credential.show({ policy: limited }), /counter/],
  ['a counter with no limit', () => credential.show({ policy: {}, counter: 0 }), /counter/],
  ['a negative counter', () => credential.show({ policy: limited, counter: -1 }), /counter/],
  ['a fraction for a counter', () => credential.show({ policy: limited, counter: 0.5 }), /counter/],
  ['no holder id', () => issuer.issue(bytes, { attributes: ATTRIBUTES }), /holderId/],
  ['a short holder id', () => issuer.issue(bytes, { attributes: ATTRIBUTES, holderId: 'ab' }), /holderId/],
  ['bytes for a secret', () => publicKey.request({ secret: bytes, attributes: ATTRIBUTES }), /HolderSecret/],
  [
    'a promised secret',
    () => publicKey.request({ secret: HolderSecret.generate(), attributes: ATTRIBUTES }),
    /Await/,
  ],
  ['a string for a token', () => publicKey.verify({ token: 'AAAA', policy: {} }), /Uint8Array/],
  ['no name', () => IssuerKey.generate({ schema: {} }), /name/],
  ['no schema', () => IssuerKey.generate({ name: 'a' }), /schema/],
  ['an unknown option', () => credential.show({ policy: {}, nonce: 1 }), /nonce/, 'unknown-option'],
  [
    'an unknown scheme',
    () => IssuerKey.generate({ name: 'a', schema: {}, scheme: 'mayo1-fast' }),
    /uov-fast/,
    'unknown-scheme',
  ],
  ['a long name', () => IssuerKey.generate({ name: 'é'.repeat(128), schema: {} }), /255/, 'too-large'],
])('%s is refused', (_, action, pattern, code = 'invalid-argument') => refusal(action, code, pattern));

test('every constructor is private', async () => {
  const classes = Object.values(api).filter((value) => /^class\b/.test(value) && value !== api.PqveilError);
  expect(classes).toHaveLength(9);
  for (const Class of classes) await refusal(() => new Class(), 'invalid-argument', /private/);
});

const seller = await BalanceKey.generate({ name: 'shop.example' });
const blindKey = await blind.IssuerKey.generate({ scheme: 'uov-fast' });

describe('a key of another sort is refused, with the way to read it', () => {
  test.each([
    [/Use BalanceKey/, IssuerKey, seller],
    [/BalancePublicKey/, IssuerPublicKey, seller.publicKey],
    [/Use IssuerKey/, BalanceKey, issuer],
    [/IssuerPublicKey/, BalancePublicKey, publicKey],
    [/pqveil\/blind/, IssuerKey, blindKey],
    [/pqveil\/blind/, IssuerPublicKey, blindKey.publicKey],
    [/pqveil\/credential/, blind.IssuerKey, issuer],
    [/pqveil\/credential/, blind.IssuerPublicKey, publicKey],
  ])('%s (%#)', async (remedy, Class, key) => {
    await refusal(() => Class.fromBytes(key.toBytes()), 'wrong-scheme', remedy);
    await refusal(() => Class.fromText(key.toText()), 'wrong-scheme', remedy);
  });

  test('as an option', async () => {
    await refusal(
      () => IssuerKey.generate({ name: 'a', schema: {}, scheme: 'balance-fast' }),
      'wrong-scheme',
      /BalanceKey/,
    );
    await refusal(() => Balance.fromBytes(bytes, { publicKey }), 'wrong-scheme', /BalancePublicKey/);
    await refusal(() => Credential.fromBytes(bytes, seller), 'invalid-argument');
    await refusal(
      () => Credential.fromBytes(bytes, { publicKey: seller.publicKey }),
      'wrong-scheme',
      /IssuerPublicKey/,
    );
    await refusal(
      () => Credential.fromBytes(bytes, { publicKey: blindKey.publicKey }),
      'invalid-argument',
      /pqveil\/credential/,
    );
  });
});
