/** Opens a file, and brings its schema up to date. Nothing is written until the file is known to be the right one. */
import { randomUUID } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkVersion, unavailable } from '../database/errors.ts';
import { checkId, isStoreId } from '../database/id.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { type Database, firstValue, hasCode, loadDriver, transaction } from './driver.ts';

export interface File {
  path: string;
  /** The store that it must hold. */
  id: string | undefined;
  timeoutMs: number;
}

/** "pqvl" */
const APPLICATION_ID = 0x7071766c;
/** Each takes a file to the next version. An empty one has version 0. */
const MIGRATIONS = [
  () => `
  CREATE TABLE keys (
    id INTEGER PRIMARY KEY,
    key_id BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE spent (key INTEGER NOT NULL, nonce BLOB NOT NULL, PRIMARY KEY (key, nonce)) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID}`,
  () => `
  CREATE TABLE store (id TEXT NOT NULL) STRICT;
  INSERT INTO store VALUES ('${randomUUID()}');
  CREATE TABLE records (
    space INTEGER NOT NULL,
    key BLOB NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (space, key)
  ) STRICT, WITHOUT ROWID;
  ALTER TABLE keys ADD emptied INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX live_keys ON keys (expires_at) WHERE NOT retired;
  CREATE INDEX keys_to_empty ON keys (id) WHERE retired AND NOT emptied`,
];
const VERSION = MIGRATIONS.length;

function foreign(path: string): PqveilError {
  return new PqveilError('wrong-kind', `${path} is not a database of spent tokens. Choose another path.`);
}

/** Throws unless the file is empty or has one of our schemas. */
function readSchema(db: Database, path: string): { version: number; id?: string } {
  const [application, version] = ['application_id', 'user_version'].map((name) =>
    Number(firstValue(db, `PRAGMA ${name}`)),
  );
  if (application === 0 && version === 0 && !firstValue(db, 'SELECT 1 FROM sqlite_schema'))
    return { version };
  if (application !== APPLICATION_ID) throw foreign(path);
  checkVersion(path, version, VERSION);
  if (version === 1) return { version };
  const id = firstValue(db, 'SELECT id FROM store');
  if (!isStoreId(id)) throw foreign(path);
  return { version, id };
}

function migrate(db: Database, path: string): string {
  // Read again under the write lock, since another process may have come first.
  for (const migration of MIGRATIONS.slice(readSchema(db, path).version)) db.exec(migration());
  db.exec(`PRAGMA user_version = ${VERSION}`);
  return readSchema(db, path).id as string;
}

/** Gives the store's id. */
function setUp(db: Database, { path, id, timeoutMs }: File): string {
  db.exec(`PRAGMA busy_timeout = ${timeoutMs}`);
  const found = transaction(db, 'DEFERRED', () => readSchema(db, path));
  checkId(path, found.id, id);
  db.exec('PRAGMA journal_mode = WAL');
  // A driver's default under WAL can lose commits in a power cut, and so can a plain fsync on macOS.
  // EXTRA is FULL under WAL, and is durable too where SQLite could not switch and silently kept its journal.
  db.exec('PRAGMA synchronous = EXTRA');
  db.exec('PRAGMA fullfsync = ON');
  return found.id ?? transaction(db, 'IMMEDIATE', () => migrate(db, path));
}

/** What SQLite would pass over in silence. */
function checkPath({ path, id }: File): void {
  const found = statSync(path, { throwIfNoEntry: false });
  // It makes a file that is missing,
  if (!found) checkId(path, undefined, id);
  // takes one of a single byte for empty,
  else if (found.size === 1) throw foreign(path);
  // and opens one that it may not write for reading only.
  else accessSync(path, constants.W_OK);
}

export async function openFile(file: File): Promise<{ db: Database; id: string }> {
  const Driver = await loadDriver();
  const deadline = performance.now() + file.timeoutMs;
  for (;;) {
    let db: Database | undefined;
    try {
      checkPath(file);
      db = new Driver(file.path);
      return { db, id: setUp(db, file) };
    } catch (error) {
      db?.close();
      if (error instanceof PqveilError) throw error;
      if (hasCode(error, 'SQLITE_NOTADB')) throw foreign(file.path);
      // When two processes switch to WAL at once, SQLite fails one of them without waiting.
      if (!hasCode(error, 'SQLITE_BUSY') || performance.now() > deadline)
        throw unavailable(new Error(`${file.path}: ${(error as Error).message}`));
      await sleep(10);
    }
  }
}
