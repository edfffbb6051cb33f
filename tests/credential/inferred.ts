// What TypeScript infers from a schema. It is only compiled: `tsc -p tests` fails on an expected error that is missing.
import {
  ageAtLeast,
  type Balance,
  BalanceKey,
  type BalancePublicKey,
  Credential,
  describePolicy,
  HolderSecret,
  IssuerKey,
  IssuerPublicKey,
  type Policy,
  type Records,
} from 'pqveil/credential';
import { expectTypeOf } from 'vitest';

const issuer = await IssuerKey.generate({
  name: 'id.example',
  schema: {
    born: 'date',
    student: 'boolean',
    country: ['DE', 'FR'],
    id: 'uint64',
    city: { string: 12 },
    safe: 53,
    big: 54,
  },
});
const { publicKey } = issuer;
const secret = await HolderSecret.generate();
const attributes = {
  born: '2000-01-01',
  student: true,
  country: 'DE',
  id: 1,
  city: '',
  safe: 1n,
  big: 1,
} as const;
const pending = publicKey.request({ secret, attributes });
const credential = await Credential.fromBytes(pending.request, { publicKey });
expectTypeOf(credential.attributes).toEqualTypeOf<{
  born: string;
  student: boolean;
  country: 'DE' | 'FR';
  id: bigint;
  city: string;
  safe: number;
  big: bigint;
}>();

// @ts-expect-error A choice that the schema lacks.
publicKey.request({ secret, attributes: { ...attributes, country: 'ES' } });
// @ts-expect-error A Date is no day.
publicKey.request({ secret, attributes: { ...attributes, born: new Date() } });
// @ts-expect-error Attributes are missing.
issuer.issue(pending.request, { attributes: { student: true }, holderId: pending.holderId });

const where = { born: ageAtLeast(18, { timeZone: 'UTC' }) };
const showing = credential.show({ policy: { disclose: ['country', 'id'], where } });
expectTypeOf(showing.disclosed).toEqualTypeOf<{ country: 'DE' | 'FR'; id: bigint }>();
expectTypeOf<keyof typeof nothing>().toBeNever();
const nothing = credential.show({ policy: { where } }).disclosed;
publicKey.verify({ ...showing, policy: { disclose: ['country', 'id'], where } });
describePolicy({ publicKey, policy: { disclose: ['city'], where }, attributes });

// A policy in a variable keeps its names with `as const`.
const exact = { disclose: ['city'], where } as const;
expectTypeOf(credential.show({ policy: exact }).disclosed).toEqualTypeOf<{ city: string }>();

// @ts-expect-error An unknown name.
credential.show({ policy: { disclose: ['age'] } });
// @ts-expect-error An unknown name.
credential.show({ policy: { where: { age: { atLeast: 18 } } } });
// @ts-expect-error Strings have no bounds.
credential.show({ policy: { where: { city: { atLeast: 'A' } } } });
// @ts-expect-error A date's bound is a date.
publicKey.verify({ ...showing, policy: { where: { born: { atMost: 2008 } } } });
// @ts-expect-error A choice that the schema lacks.
credential.unmet({ where: { country: { oneOf: ['ES'] } } });

// A key that is read has types if it is given a schema, and otherwise takes any names.
const typed = await IssuerPublicKey.fromText('', { schema: { tier: 4 } });
expectTypeOf(typed.request({ secret, attributes: { tier: 1 } }).attributes).toEqualTypeOf<{ tier: number }>();
const untyped = await IssuerPublicKey.fromText('');
const anyPolicy: Policy = {
  disclose: ['a'],
  where: { b: { atLeast: 1 }, c: { atMost: '2000-01-01' }, d: { equals: true } },
};
untyped.verify({
  ...untyped
    .request({ secret, attributes: { a: 1 } })
    .finalize(pending.request)
    .show({ policy: anyPolicy }),
  policy: anyPolicy,
});

const seller = await BalanceKey.generate({ name: 'shop.example', schema: { plan: ['free', 'pro'] } });
declare const records: Records;
const result = await seller.redeem({ spend: pending.request, policy: { disclose: ['plan'] }, records });
// @ts-expect-error Only a payment has an id.
result.paymentId;
if (result.outcome === 'paid') expectTypeOf(result.disclosed).toEqualTypeOf<{ plan: 'free' | 'pro' }>();
const balance = seller.publicKey
  .request({ amount: 1, attributes: { plan: 'pro' } })
  .finalize(result.response);
// @ts-expect-error A spend has no tag.
balance.spend({ amount: 1, policy: { pseudonym: { scope: 'a' } } });

// Typed objects go wherever untyped ones are taken.
const plain = await BalanceKey.generate({ name: 'shop.example' });
[issuer, publicKey, credential] satisfies [IssuerKey, IssuerPublicKey, Credential];
[seller, plain, seller.publicKey, balance] satisfies [BalanceKey, BalanceKey, BalancePublicKey, Balance];
