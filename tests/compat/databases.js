// Databases of spent tokens under schema version 1, and what was claimed in them.
import { fileURLToPath } from 'node:url';
import { entry } from '../servers/support/stores.js';

export const SQLITE_FILE = fileURLToPath(new URL('v1/spent-tokens.sqlite', import.meta.url));
export const POSTGRES_DUMP = fileURLToPath(new URL('v1/spent-tokens.postgres.sql', import.meta.url));

/** The retired key's entry has been removed; the expired key's has not yet. */
export const SPENT = {
  endless: entry('endless', 1),
  future: entry('future', 2, new Date('2999-01-01')),
  expired: entry('expired', 3, new Date('2020-01-01')),
  retired: entry('retired', 4, new Date('2020-01-01')),
};
