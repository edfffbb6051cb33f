// Only compiled: a handler's arguments follow the key's schema and the policy.
import { ageAtLeast, type BalanceKey, type IssuerKey, type Records } from 'pqveil/credential';
import { createBalanceServer, createCredentialGuard, createCredentialIssuer } from 'pqveil/credential/http';

declare const key: IssuerKey<{ born: 'date'; country: readonly ['DE', 'FR'] }>;
declare const balanceKey: BalanceKey<{ tier: 4 }>;
declare const records: Records;
const origin = 'https://site.example';
const site = { origin, records, keys: [{ publicKey: key.publicKey }] };

createCredentialGuard({ ...site, policy: { disclose: ['country'], pseudonym: true } }).protect(
  (_, { disclosed, pseudonym }) => {
    // @ts-expect-error It is not disclosed.
    disclosed.born;
    return Response.json([disclosed.country satisfies 'DE' | 'FR', pseudonym satisfies string]);
  },
);
createCredentialGuard({
  ...site,
  policy: ({ now }) => ({
    where: { born: ageAtLeast(18, { timeZone: 'UTC', now }) },
    rateLimit: { limit: 5, per: 'day' },
  }),
}).protect((_, { tag }) => new Response(tag satisfies string));
// @ts-expect-error The schema has no such attribute.
createCredentialGuard({ ...site, policy: { disclose: ['age'] } });

const issuer = { keys: [{ key }], records };
createCredentialIssuer({
  ...issuer,
  authorize: async () => ({ person: 'a', attributes: { born: '2000-01-01', country: 'DE' } }),
});
// @ts-expect-error An attribute is missing.
createCredentialIssuer({ ...issuer, authorize: () => ({ person: 'a', attributes: { born: '2000-01-01' } }) });

createBalanceServer({
  origin,
  records,
  keys: [{ key: balanceKey }],
  authorize: ({ order }) => ({ orderId: order, amount: 1, attributes: { tier: 1 } }),
}).charge({ price: 1 }, (_, { disclosed }) => Response.json(disclosed.tier satisfies number | undefined));
