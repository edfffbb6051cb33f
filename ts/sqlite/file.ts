/** Opens a file, and gives it the schema if it is new. Nothing is written until the file is known to be ours. */
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { checkVersion, unavailable } from '../database/errors.ts';
import { missingDriver } from '../runtime/driver.ts';
import { PqveilError } from '../runtime/error.ts';

export interface File {
  path: string;
  timeoutMs: number;
}

/** "pqvl" */
const APPLICATION_ID = 0x7071766c;
const VERSION = 1;
const SCHEMA = `
  CREATE TABLE keys (
    id INTEGER PRIMARY KEY,
    key_id BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE TABLE spent (key INTEGER NOT NULL, nonce BLOB NOT NULL, PRIMARY KEY (key, nonce)) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${VERSION};`;

async function loadDriver() {
  try {
    const { default: Driver } = await import('better-sqlite3');
    // The native part loads with the first database.
    new Driver(':memory:').close();
    return Driver;
  } catch (cause) {
    throw missingDriver('better-sqlite3', 12, cause);
  }
}

function foreign(path: string): PqveilError {
  return new PqveilError('wrong-kind', `${path} is not a database of spent tokens. Choose another path.`);
}

/** Throws unless the file is empty or has our schema. */
function isEmpty(db: Database): boolean {
  const [id, version] = ['application_id', 'user_version'].map((name) => db.pragma(name, { simple: true }));
  if (id === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get()) return true;
  if (id !== APPLICATION_ID) throw foreign(db.name);
  checkVersion(db.name, Number(version), VERSION);
  return false;
}

function setUp(db: Database): void {
  const wasEmpty = db.transaction(isEmpty)(db);
  db.pragma('journal_mode = WAL');
  // The driver's default under WAL can lose commits in a power cut, and so can a plain fsync on macOS.
  // EXTRA is FULL under WAL, and is durable too where SQLite could not switch and silently kept its journal.
  db.pragma('synchronous = EXTRA');
  db.pragma('fullfsync = ON');
  // Asked again under the write lock, since another process may have come first.
  if (wasEmpty) db.transaction(() => isEmpty(db) && db.exec(SCHEMA)).immediate();
}

export async function openFile(
  { path, timeoutMs }: File,
  options: { mustExist: boolean },
): Promise<Database> {
  const Driver = await loadDriver();
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    let db: Database | undefined;
    try {
      // SQLite takes a file of one byte for an empty one, and would write over it.
      if (statSync(path, { throwIfNoEntry: false })?.size === 1) throw foreign(path);
      db = new Driver(path, { timeout: timeoutMs, fileMustExist: options.mustExist });
      setUp(db);
      return db;
    } catch (error) {
      db?.close();
      const { code = '', message } = error as { code?: string; message: string };
      if (error instanceof PqveilError) throw error;
      if (code === 'SQLITE_NOTADB') throw foreign(path);
      // When two processes switch to WAL at once, SQLite fails one of them without waiting.
      if (!code.startsWith('SQLITE_BUSY') || performance.now() > deadline)
        throw unavailable(new Error(`${path}: ${message}`));
      await sleep(10);
    }
  }
}
