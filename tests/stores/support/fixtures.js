// Databases of spent tokens under each version of the schema, and what was claimed in them.
import { fileURLToPath } from 'node:url';
import { entry, newRecord } from './stores.js';

const locate = (name) => fileURLToPath(new URL(`../../compat/${name}`, import.meta.url));
export const sqliteFile = (version) => locate(`${version}/spent-tokens.sqlite`);
export const postgresDump = (version) => locate(`${version}/spent-tokens.postgres.sql`);

/** The retired key's entry has been removed; the expired key's has not yet. */
export const SPENT = {
  endless: entry('endless', 1),
  future: entry('future', 2, new Date('2999-01-01')),
  expired: entry('expired', 3, new Date('2020-01-01')),
  retired: entry('retired', 4, new Date('2020-01-01')),
};

/** Those of version 2 hold it. */
export const RECORD = newRecord('holders', 5, [1, 2, 3]);

/** The databases of v2 have two of these three tokens taken, by the requests `a` and `b`. */
export const QUOTA = {
  time: Date.UTC(2090, 0, 1, 12),
  options: {
    limit: 3,
    per: 'week',
    name: 'articles',
    secret: 'for these tests alone',
    account: () => 'alice',
  },
};
