// An example card and an example balance. Nothing here needs a test runner, or Node.
import { HolderSecret } from 'pqveil/credential';

export const NAME = 'id.example';

export const SCHEMA = {
  born: 'date',
  student: 'boolean',
  country: ['DE', 'FR', 'IT'],
  points: 'uint16',
  account: 'uint64',
  city: { string: 12 },
  tier: 4,
};

export const ATTRIBUTES = {
  born: '2000-02-29',
  student: true,
  country: 'FR',
  points: 300,
  account: 2n ** 63n + 5n,
  city: 'Besançon',
  tier: 3,
};

/** A credential of `issuer`, for a new holder unless there is a `secret`. */
export async function obtain(issuer, attributes, secret) {
  const pending = issuer.publicKey.request({ secret: secret ?? (await HolderSecret.generate()), attributes });
  return pending.finalize(issuer.issue(pending.request, { attributes, holderId: pending.holderId }));
}

export const RATE_LIMIT = { scope: 'forum.example', epoch: '2026-12-30', limit: 1000 };

/** Every kind of condition, which `ATTRIBUTES` meets, and a rate tag. */
export const POLICY = {
  disclose: ['tier'],
  where: {
    born: { atMost: '2008-12-30' },
    student: { equals: true },
    country: { oneOf: ['DE', 'FR'] },
    points: { atLeast: 100 },
  },
  rateLimit: RATE_LIMIT,
};

export const BALANCE_SCHEMA = { expires: 'date', plan: ['basic', 'plus'] };
export const TERMS = { amount: 1000, attributes: { expires: '2030-01-01', plan: 'plus' } };
export const SPEND_POLICY = { disclose: ['plan'], where: { expires: { atLeast: '2026-12-30' } } };

export function buy(issuer, terms = TERMS) {
  const pending = issuer.publicKey.request(terms);
  return pending.finalize(issuer.issue(pending.request, terms));
}

/** A store that takes every spend for a new one. */
export const forgetfulRecords = { record: async ({ value }) => ({ isNew: true, value }) };
