/** Finds the tables, or makes them, and brings them up to date. Nothing is written until they are known to be right. */
import type { Deadline } from '../database/deadline.ts';
import { checkVersion } from '../database/errors.ts';
import { checkId, isStoreId } from '../database/id.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { begin, type Connection } from './connections.ts';

export interface Tables {
  /** Quoted for SQL. Every query names it, so that no `search_path` can lead to other tables. */
  schema: string;
  id: string;
}

/** "pqvl" */
const ADVISORY_LOCK = 0x7071766c;
const FIRST_NAMES = ['pqveil_schema', 'pqveil_keys', 'pqveil_spent'];
const NAMES = [...FIRST_NAMES, 'pqveil_records'];
/** Each takes the tables to the next version. None rewrites the entries. */
const MIGRATIONS = [
  (schema: string) => [
    `CREATE TABLE ${schema}.pqveil_schema (version integer NOT NULL)`,
    `CREATE TABLE ${schema}.pqveil_keys
     (key_id bytea PRIMARY KEY, expires_at bigint NOT NULL, retired boolean NOT NULL DEFAULT false)`,
    `CREATE TABLE ${schema}.pqveil_spent (key_id bytea, nonce bytea, PRIMARY KEY (key_id, nonce))`,
    `INSERT INTO ${schema}.pqveil_schema VALUES (1)`,
  ],
  (schema: string) => [
    `ALTER TABLE ${schema}.pqveil_schema ADD id uuid`,
    `ALTER TABLE ${schema}.pqveil_spent ADD attempt bigint`,
    `CREATE TABLE ${schema}.pqveil_records (key_id bytea, key bytea, value bytea NOT NULL, PRIMARY KEY (key_id, key))`,
    `ALTER TABLE ${schema}.pqveil_keys ADD emptied boolean NOT NULL DEFAULT false`,
    `CREATE INDEX pqveil_live_keys ON ${schema}.pqveil_keys (expires_at) WHERE NOT retired`,
    `CREATE INDEX pqveil_keys_to_empty ON ${schema}.pqveil_keys (key_id) WHERE retired AND NOT emptied`,
    `UPDATE ${schema}.pqveil_schema SET version = 2, id = '${crypto.randomUUID()}'`,
  ],
];
const INSUFFICIENT_PRIVILEGE = '42501';

function foreign(): PqveilError {
  const message = `The tables ${NAMES.join(', ')} are incomplete or another program's. Restore them, or use another database.`;
  return new PqveilError('wrong-kind', message);
}

/** Looks through the whole database. The `search_path` only chooses where several schemas have the tables. */
async function findTables({ send }: Connection): Promise<{ schema: string; names: string[] } | undefined> {
  const [{ rows }] = await send(`
    SELECT quote_ident(nspname) AS schema, string_agg(relname, ' ') AS names,
      array_position(current_schemas(false), nspname) AS place
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname IN ('${NAMES.join("', '")}') AND relpersistence <> 't' GROUP BY nspname ORDER BY place, nspname`);
  if (rows.length > 1 && rows[0].place === null) {
    throw new PqveilError(
      'wrong-store',
      `The schemas ${rows.map(({ schema }) => schema).join(', ')} each hold spent tokens. Put the right one on the search_path.`,
    );
  }
  return rows[0] && { schema: String(rows[0].schema), names: String(rows[0].names).split(' ') };
}

async function defaultSchema({ send }: Connection): Promise<string> {
  const [{ rows }] = await send('SELECT quote_ident(current_schema()) AS schema');
  if (rows[0].schema === null) throw new Error('the search_path has no schema to make the tables in');
  return String(rows[0].schema);
}

async function readSchema({ send }: Connection, schema: string): Promise<{ version: number; id?: string }> {
  const [{ rows }] = await send(`SELECT * FROM ${schema}.pqveil_schema LIMIT 2`);
  const version = Number(rows[0]?.version);
  if (rows.length !== 1 || !Number.isInteger(version)) throw foreign();
  checkVersion('The database', version, MIGRATIONS.length);
  if (version === 1) return { version };
  const [{ id }] = rows;
  if (!isStoreId(id)) throw foreign();
  return { version, id };
}

/** Whoever may use the spent tokens may use the records, so that an upgrade shuts out no server's role. */
async function shareRecords({ send }: Connection, schema: string): Promise<void> {
  const [{ rows }] = await send(`
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
    FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
    WHERE reltype = pg_typeof(NULL::${schema}.pqveil_spent)
      AND privilege_type IN ('SELECT', 'INSERT', 'UPDATE', 'DELETE')`);
  await send(...rows.map((row) => `GRANT ${row.privilege_type} ON ${schema}.pqveil_records TO ${row.role}`));
}

async function migrate(connection: Connection, schema: string, version: number): Promise<string> {
  try {
    await connection.send(...MIGRATIONS.slice(version).flatMap((migration) => migration(schema)));
    if (version === 1) await shareRecords(connection, schema);
  } catch (cause) {
    if (version === 0 || Object(cause).code !== INSUFFICIENT_PRIVILEGE) throw cause;
    const message = `The tables of spent tokens have version ${version}. Connect once as their owner, with the right to create a table in their schema, which upgrades them.`;
    throw new PqveilError('unavailable', message, { cause });
  }
  return (await readSchema(connection, schema)).id as string;
}

/** These change nothing, and fail as a claim would on a standby, in a read-only session or without a privilege. */
const trialWrites = (schema: string) => [
  `INSERT INTO ${schema}.pqveil_keys SELECT * FROM ${schema}.pqveil_keys WHERE false`,
  `UPDATE ${schema}.pqveil_keys SET retired = true WHERE false`,
  `INSERT INTO ${schema}.pqveil_spent SELECT * FROM ${schema}.pqveil_spent WHERE false`,
  `DELETE FROM ${schema}.pqveil_spent WHERE false`,
  `INSERT INTO ${schema}.pqveil_records SELECT * FROM ${schema}.pqveil_records WHERE false`,
  `UPDATE ${schema}.pqveil_records SET value = value WHERE false`,
  `DELETE FROM ${schema}.pqveil_records WHERE false`,
];

export async function openTables(
  connection: Connection,
  deadline: Deadline,
  expectedId: string | undefined,
): Promise<Tables> {
  // Servers that start together take turns.
  await connection.send(...begin(deadline), `SELECT pg_advisory_xact_lock(${ADVISORY_LOCK})`);
  const present = await findTables(connection);
  // Making a lost table again would let every token be spent twice.
  const lacks = (names: string[]) => present && names.some((name) => !present.names.includes(name));
  if (lacks(FIRST_NAMES)) throw foreign();
  const found = present && (await readSchema(connection, present.schema));
  if (found?.id && lacks(NAMES)) throw foreign();
  checkId('The database', found?.id, expectedId);
  const schema = present?.schema ?? (await defaultSchema(connection));
  const id = found?.id ?? (await migrate(connection, schema, found?.version ?? 0));
  await connection.send(...trialWrites(schema));
  await connection.commit();
  return { schema, id };
}
