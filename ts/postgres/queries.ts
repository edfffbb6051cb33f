/**
 * The statements of each transaction. Values are written into the text, since only a query without parameters may
 * hold several statements. All are checked digits.
 *
 * Those of a claim, a record, a draw, a charge, a look-up and a deletion end alike: with the one that decides, and then `state`.
 */
import type { Entry, NewRecord, Place } from '../database/entries.ts';
import type { Draw } from '../database/quota.ts';
import type { Charge } from '../database/rate-limit.ts';

const bytes = (hex: string) => `decode('${hex}', 'hex')`;
const isAt = ({ space, key }: Place) => `key_id = ${bytes(space)} AND key = ${bytes(key)}`;
/** A removal that a failover loses only refuses more, so it need not wait for a standby. */
const COMMIT_LOCALLY = 'SET LOCAL synchronous_commit = local';

/**
 * Reading `retired` last settles the race with removal: an entry goes only once its key is retired, so a statement that
 * found it gone sees that too. Locking the key's row instead would make a MultiXact whenever two claims overlap.
 */
const state = (schema: string, keyId: string) =>
  `SELECT id, (SELECT retired FROM ${schema}.pqveil_keys WHERE key_id = ${bytes(keyId)}) FROM ${schema}.pqveil_schema`;

const liveKey = (schema: string, keyId: string) =>
  `${schema}.pqveil_keys WHERE key_id = ${bytes(keyId)} AND NOT retired`;

function noteKey(schema: string, keyId: string, expiresAt: number): string[] {
  const [keys, key] = [`${schema}.pqveil_keys`, bytes(keyId)];
  return [
    `INSERT INTO ${keys} (key_id, expires_at) VALUES (${key}, ${expiresAt}) ON CONFLICT DO NOTHING`,
    `UPDATE ${keys} SET expires_at = ${expiresAt}
     WHERE key_id = ${key} AND NOT retired AND expires_at < ${expiresAt}`,
  ];
}

/** Each try at a write has a random number, `attempt`. It names a lock that is held until the try has ended. */
export const startAttempt = (attempt: bigint): string => `SELECT pg_advisory_xact_lock(${attempt})`;

/** The last result says whether the attempt has ended. */
export const checkAttempt = (attempt: bigint): string[] => [
  COMMIT_LOCALLY,
  `SELECT pg_try_advisory_xact_lock(${attempt}) AS ended`,
];

export function claim(schema: string, { keyId, nonce, expiresAt }: Entry, attempt: bigint): string[] {
  return [
    ...noteKey(schema, keyId, expiresAt),
    `INSERT INTO ${schema}.pqveil_spent (key_id, nonce, attempt)
     SELECT key_id, ${bytes(nonce)}, ${attempt} FROM ${liveKey(schema, keyId)} ON CONFLICT DO NOTHING`,
    state(schema, keyId),
  ];
}

/** Takes out what an attempt has committed, and never another's entry. */
export function undoClaim(schema: string, { keyId, nonce }: Entry, attempt: bigint): string[] {
  return [
    `DELETE FROM ${schema}.pqveil_spent
     WHERE key_id = ${bytes(keyId)} AND nonce = ${bytes(nonce)} AND attempt = ${attempt}`,
  ];
}

/**
 * A row that is there already is written again, unchanged. Its first commit may not have reached a synchronous standby,
 * and only a commit that wrote waits for one. `xmax` is 0 in a row that was inserted.
 */
export function record(schema: string, { space, key, value, expiresAt }: NewRecord): string[] {
  return [
    ...noteKey(schema, space, expiresAt),
    `INSERT INTO ${schema}.pqveil_records AS stored (key_id, key, value)
     SELECT key_id, ${bytes(key)}, ${bytes(value)} FROM ${liveKey(schema, space)}
     ON CONFLICT (key_id, key) DO UPDATE SET value = stored.value
     RETURNING (xmax = 0)::integer AS inserted, encode(value, 'hex') AS value`,
    state(schema, space),
  ];
}

/**
 * The lock is the account's and not its count's, so that draws on both sides of a period's end take turns too. A draw of
 * retries alone writes the count again, for the reason that `record()` does. `OFFSET 0` keeps each note's search on
 * the index, where the planner might hash a whole month's.
 */
export function draw(schema: string, { account, limit, counter, requests, notes }: Draw): string[] {
  const records = `${schema}.pqveil_records`;
  return [
    `SELECT pg_advisory_xact_lock(x'${account.slice(0, 16)}'::bigint)`,
    ...noteKey(schema, counter.space, counter.expiresAt),
    ...noteKey(schema, notes.space, notes.expiresAt),
    `WITH used AS (
       SELECT coalesce(max(('x' || encode(value, 'hex'))::bit(64)::bigint), 0) AS tokens
       FROM ${records} WHERE ${isAt(counter)}
     ), asked AS (
       SELECT key, place, EXISTS (
         SELECT FROM ${records} AS note WHERE key_id IN (${notes.searched.map(bytes)}) AND note.key = asked.key OFFSET 0
       ) AS is_known FROM unnest(ARRAY[${requests.map(bytes)}]) WITH ORDINALITY AS asked (key, place)
     ), fresh AS (
       INSERT INTO ${records} (key_id, key, value) SELECT ${bytes(notes.space)}, key, ''::bytea FROM asked
       WHERE NOT is_known ORDER BY place LIMIT greatest(0, ${limit} - (SELECT tokens FROM used)) RETURNING key
     ), paid AS (
       SELECT key FROM asked WHERE is_known UNION ALL SELECT key FROM fresh
     ), counted AS (
       INSERT INTO ${records} (key_id, key, value)
       SELECT ${bytes(counter.space)}, ${bytes(counter.key)}, int8send(tokens + (SELECT count(*) FROM fresh))
       FROM used WHERE EXISTS (SELECT FROM paid) ON CONFLICT (key_id, key) DO UPDATE SET value = excluded.value
     )
     SELECT encode(key, 'hex') AS key FROM paid`,
    state(schema, counter.space),
  ];
}

/** The lock is the key's in every space, so that charges on both sides of midnight take turns too. */
export function charge(schema: string, { cost, limit, counter, searched, now, endsAt }: Charge): string[] {
  const records = `${schema}.pqveil_records`;
  const numberAt = (start: number) => `('x' || encode(substr(value, ${start}, 8), 'hex'))::bit(64)::bigint`;
  return [
    `SELECT pg_advisory_xact_lock(x'${counter.key.slice(0, 16)}'::bigint)`,
    ...noteKey(schema, counter.space, counter.expiresAt),
    `WITH period AS (
       SELECT coalesce(max(${numberAt(1)}), 0) + ${cost} AS spent, coalesce(max(${numberAt(9)}), ${endsAt}) AS ends_at
       FROM ${records} WHERE key_id IN (${searched.map(bytes)}) AND key = ${bytes(counter.key)} AND ${numberAt(9)} > ${now}
     ), counted AS (
       INSERT INTO ${records} (key_id, key, value)
       SELECT ${bytes(counter.space)}, ${bytes(counter.key)}, int8send(spent) || int8send(ends_at)
       FROM period WHERE spent <= ${limit} ON CONFLICT (key_id, key) DO UPDATE SET value = excluded.value
     )
     SELECT (spent <= ${limit})::integer AS paid, ends_at FROM period`,
    state(schema, counter.space),
  ];
}

export const lookUp = (schema: string, place: Place): string[] => [
  `SELECT encode(value, 'hex') AS value FROM ${schema}.pqveil_records WHERE ${isAt(place)}`,
  state(schema, place.space),
];

export const forget = (schema: string, place: Place): string[] => [
  `DELETE FROM ${schema}.pqveil_records WHERE ${isAt(place)}`,
  state(schema, place.space),
];

/**
 * The last four results are the two deletions, the marking, and a row if more is left. Expiry goes by the database's
 * clock, which all servers share. Each ORDER BY keeps a search on its index, and those of the keys leave out the emptied.
 * Servers that remove at once skip each other's keys, so they never deadlock.
 */
export function removeSome(schema: string, graceMs: number, limit: number): string[] {
  const keys = `${schema}.pqveil_keys`;
  const expired = `SELECT key_id FROM ${keys}
    WHERE NOT retired AND expires_at < (extract(epoch FROM now()) * 1000)::bigint - ${graceMs} ORDER BY expires_at`;
  const toEmpty = `SELECT key_id FROM ${keys} WHERE retired AND NOT emptied ORDER BY key_id`;
  const some = (query: string) => `ARRAY(${query} LIMIT ${limit} FOR UPDATE SKIP LOCKED)`;
  const entries = (table: string, column: string, most: number) =>
    `SELECT ctid FROM ${schema}.${table} WHERE key_id = keys.key_id ORDER BY ${column} LIMIT ${most}`;
  const remove = (table: string, column: string) =>
    `DELETE FROM ${schema}.${table} WHERE ctid = ANY (ARRAY(
       SELECT piece.ctid FROM unnest(${some(toEmpty)}) AS keys (key_id),
         LATERAL (${entries(table, column, limit)}) AS piece LIMIT ${limit}))`;
  return [
    COMMIT_LOCALLY,
    `UPDATE ${keys} SET retired = true WHERE key_id = ANY (${some(expired)})`,
    remove('pqveil_spent', 'nonce'),
    remove('pqveil_records', 'key'),
    `UPDATE ${keys} AS keys SET emptied = true WHERE key_id = ANY (${some(toEmpty)})
       AND (${entries('pqveil_spent', 'nonce', 1)}) IS NULL AND (${entries('pqveil_records', 'key', 1)}) IS NULL`,
    `(${expired} LIMIT 1) UNION ALL (${toEmpty} LIMIT 1)`,
  ];
}
