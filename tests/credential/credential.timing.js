import { randomBytes } from 'node:crypto';
import { BalanceKey, HolderSecret, IssuerKey } from 'pqveil/credential';
import { drawing, testTiming } from '../timing/measure.js';
import { buy, NAME, RATE_LIMIT } from './support/card.js';

const issuer = await IssuerKey.generate({ name: NAME, schema: { points: 16, level: 8 } });
const { publicKey } = issuer;
const policy = {
  where: { points: { atLeast: 100 }, level: { oneOf: [0, 1, 2, 3] } },
  rateLimit: RATE_LIMIT,
};

/** The fixed class always has the same secret, and the lowest attributes and counter that meet the policy. */
const holderOf = async (bytes) => ({
  secret: await drawing(bytes, () => HolderSecret.generate()),
  attributes: { points: 100 + 255 * bytes[32], level: bytes[33] & 3 },
  counter: bytes[34],
});

async function answered(bytes) {
  const { secret, attributes, counter } = await holderOf(bytes);
  const pending = publicKey.request({ secret, attributes });
  return {
    pending,
    counter,
    response: issuer.issue(pending.request, { attributes, holderId: pending.holderId }),
  };
}

// Each proof has fresh randomness, so both classes grind alike on average.
testTiming('credential: request, by secret and attributes', {
  prepare: holderOf,
  run: ({ secret, attributes }) => publicKey.request({ secret, attributes }),
});

testTiming('credential: finalize, by secret, attributes and preimage', {
  prepare: answered,
  run: ({ pending, response }) => pending.finalize(response),
});

testTiming('credential: show, by secret, attributes, preimage and counter', {
  async prepare(bytes) {
    const { pending, response, counter } = await answered(bytes);
    return { credential: pending.finalize(response), counter };
  },
  run: ({ credential, counter }) => credential.show({ policy, counter }),
});

const bank = await BalanceKey.generate({ name: NAME });

// The fixed class is left with nothing.
testTiming('credential: spend, by secret and balance', {
  prepare: (bytes) => drawing(bytes, () => buy(bank, { amount: 1 + (bytes.readUInt32LE(32) >>> 1) })),
  run: (balance) => balance.spend({ amount: 1, context: randomBytes(16) }),
});
