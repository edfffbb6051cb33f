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
import { keyInputs } from '../limits/keys.js';
import { KiB, overlong, overlongProof, shortInput, times } from '../limits/sizes.js';
import { ATTRIBUTES, buy, NAME, obtain, SCHEMA } from './support/card.js';

const newIssuer = (schema = SCHEMA) => IssuerKey.generate({ name: NAME, schema });
const newBank = () => BalanceKey.generate({ name: NAME });

async function card() {
  const [issuer, secret] = [await newIssuer(), await HolderSecret.generate()];
  const pending = issuer.publicKey.request({ secret, attributes: ATTRIBUTES });
  const terms = { attributes: ATTRIBUTES, holderId: pending.holderId };
  const response = issuer.issue(pending.request, terms);
  return {
    issuer,
    publicKey: issuer.publicKey,
    secret,
    pending,
    terms,
    response,
    held: pending.finalize(response),
  };
}

async function purse() {
  const issuer = await newBank();
  const held = buy(issuer, { amount: 10 });
  return { issuer, publicKey: issuer.publicKey, held, pending: held.spend({ amount: 1 }) };
}

/** Issues a credential and shows it. */
const roundTrip = (schema, attributes, policy) => async () => {
  const issuer = await newIssuer(schema);
  const showing = (await obtain(issuer, attributes)).show({ policy, counter: policy.rateLimit && 0 });
  return issuer.publicKey.verify({ ...showing, policy });
};

const sized = (name, usual, limit, prepare) => ({ name: `credential ${name}`, usual, limit, prepare });
const byName = (size, value) => Object.fromEntries(times(size, (index) => [`a${index}`, value]));
const rateLimit = { scope: 's', epoch: 'e', limit: 1 };
const limited = (changes) => roundTrip({}, {}, { rateLimit: { ...rateLimit, ...changes } });

/** Enumerations whose encoding has exactly `size` bytes. Each takes 10, and each choice 4 more than its length. */
function schemaOfSize(size) {
  const names = [...'abcdefghijklmnop'];
  const room = size - 10 * names.length;
  const count = Math.ceil(room / 64);
  const choices = times(count, (index) => `${index}`.padEnd(Math.floor((room + index) / count) - 4, '.'));
  return Object.fromEntries(
    names.map((name, at) => [name, choices.filter((_, index) => index % names.length === at)]),
  );
}

const publicKeyInputs = (name, Class, generate) =>
  // Its text has 127 kB, so no shorter input holds one.
  keyInputs(name, Class, async () => (await generate()).publicKey).map((input) => ({
    ...input,
    usual: 128 * KiB,
  }));

const stored = (Class, make, stage) =>
  overlong(`credential: a stored ${Class.name}`, async () => {
    const { publicKey, [stage]: state } = await make();
    return [state.toBytes(), (bytes) => Class.fromBytes(bytes, { publicKey })];
  });

export const inputs = [
  ...keyInputs('credential secret key', IssuerKey, newIssuer),
  ...publicKeyInputs('credential public key', IssuerPublicKey, newIssuer),
  ...keyInputs('credential balance secret key', BalanceKey, newBank),
  ...publicKeyInputs('credential balance public key', BalancePublicKey, newBank),
  ...keyInputs("credential holder's secret", HolderSecret, HolderSecret.generate),

  sized("issuer's name", 20, 255, (size) => () => IssuerKey.generate({ name: 'a'.repeat(size), schema: {} })),
  sized('attributes', 8, 128, (size) =>
    roundTrip(byName(size, 6), byName(size, 5), { where: byName(size, { atLeast: 1, atMost: 9 }) }),
  ),
  sized("attributes' bytes", 10, 103, (size) =>
    roundTrip({ a: { string: size } }, { a: 'a'.repeat(size) }, { disclose: ['a'] }),
  ),
  sized(
    "balance attributes' bytes",
    1,
    11,
    (size) => () => BalanceKey.generate({ name: NAME, schema: { a: { string: size } } }),
  ),
  sized("attribute's name", 6, 64, (size) => () => newIssuer({ ['a'.repeat(size)]: 1 })),
  sized('choices', 10, 1024, (size) => {
    const choices = times(size, (index) => `${index}`.padEnd(32, '.'));
    return roundTrip({ a: choices }, { a: choices.at(-1) }, { disclose: ['a'] });
  }),
  sized("schema's bytes", 2 * KiB, 64 * KiB, (size) => () => newIssuer(schemaOfSize(size))),
  sized("set's members", 10, 1024, (size) =>
    roundTrip({ a: 128 }, { a: 0 }, { where: { a: { oneOf: times(size, BigInt) } } }),
  ),
  sized('scope', 20, 1024, (size) => limited({ scope: 's'.repeat(size) })),
  sized('epoch', 20, 1024, (size) => limited({ epoch: 'e'.repeat(size) })),
  sized('rate limit', 10, 65_536, (limit) => limited({ limit })),
  sized('balance amount', 1000, 2 ** 32 - 1, async (amount) => {
    const issuer = await newBank();
    return () => issuer.publicKey.verifySpend({ spend: buy(issuer, { amount }).spend({ amount }).request });
  }),

  shortInput("credential request's context", async () => {
    const { issuer, publicKey, secret, terms } = await card();
    return (context) =>
      issuer.issue(publicKey.request({ secret, attributes: ATTRIBUTES, context }).request, {
        ...terms,
        context,
      });
  }),
  shortInput("credential showing's context", async () => {
    const { publicKey, held } = await card();
    return (context) => publicKey.verify({ ...held.show({ policy: {}, context }), policy: {}, context });
  }),
  shortInput("credential spend's context", async () => {
    const { publicKey, held } = await purse();
    return (context) => publicKey.verifySpend({ spend: held.spend({ amount: 1, context }).request, context });
  }),

  overlong(
    'credential request',
    async () => {
      const { issuer, pending, terms } = await card();
      return [pending.request, (request) => issuer.issue(request, terms)];
    },
    { within: ['invalid-request'] },
  ),
  overlong('credential response', async () => {
    const { pending, response } = await card();
    return [response, (bytes) => pending.finalize(bytes)];
  }),
  overlongProof('credential token', async () => {
    const { publicKey, held } = await card();
    return [held.show({ policy: {} }).token, (token) => publicKey.verify({ token, policy: {} })];
  }),
  overlongProof('credential spend', async () => {
    const { publicKey, pending } = await purse();
    return [pending.request, (spend) => publicKey.verifySpend({ spend })];
  }),
  stored(PendingCredential, card, 'pending'),
  stored(Credential, card, 'held'),
  stored(PendingBalance, purse, 'pending'),
  stored(Balance, purse, 'held'),
];
