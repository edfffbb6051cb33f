/** Makes the tables if they are missing. Nothing is written unless none of their names is taken. */
import { checkVersion } from '../database/errors.ts';
import { PqveilError } from '../runtime/error.ts';
import { begin, type Send } from './connections.ts';

/** "pqvl" */
const ADVISORY_LOCK = 0x7071766c;
const VERSION = 1;
const TABLES = {
  pqveil_schema: 'version integer NOT NULL',
  pqveil_keys: 'key_id bytea PRIMARY KEY, expires_at bigint NOT NULL, retired boolean NOT NULL DEFAULT false',
  pqveil_spent: 'key_id bytea, nonce bytea, PRIMARY KEY (key_id, nonce)',
};
const NAMES = Object.keys(TABLES);

function foreign(): PqveilError {
  const message = `The tables ${NAMES.join(', ')} are incomplete or another program's. Restore them, or use another database.`;
  return new PqveilError('wrong-kind', message);
}

export async function setUpSchema(send: Send, timeoutMs: number): Promise<void> {
  // Servers that start together take turns, and one that vanishes during its turn loses it.
  await send(
    ...begin(timeoutMs),
    `SET LOCAL idle_in_transaction_session_timeout = ${timeoutMs}`,
    `SELECT pg_advisory_xact_lock(${ADVISORY_LOCK})`,
  );
  const [{ rows: present }] = await send(`
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname IN ('${NAMES.join("', '")}') AND nspname = ANY (current_schemas(false)) GROUP BY relname`);
  if (present.length === 0) {
    await send(
      ...Object.entries(TABLES).map(([name, columns]) => `CREATE TABLE ${name} (${columns})`),
      `INSERT INTO pqveil_schema VALUES (${VERSION})`,
    );
  } else {
    if (!present.some(({ relname }) => relname === 'pqveil_schema')) throw foreign();
    const [{ rows }] = await send('SELECT * FROM pqveil_schema LIMIT 2');
    const version = Number(rows[0]?.version);
    if (rows.length !== 1 || !Number.isInteger(version)) throw foreign();
    checkVersion('The database', version, VERSION);
    // Making a lost table again would let every token be spent twice.
    if (present.length < NAMES.length) throw foreign();
  }
  await send('COMMIT');
}
