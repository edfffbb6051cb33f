/** Node's own SQLite where it is recent enough, and better-sqlite3 elsewhere. */
import { createRequire } from 'node:module';
import { missingDriver } from '../shared/platform/driver.ts';

/** What the two drivers have in common. */
export interface Database {
  exec(sql: string): unknown;
  prepare(sql: string): {
    get(...values: (string | number)[]): Record<string, unknown> | undefined;
    run(...values: (string | number)[]): { changes: number };
  };
  close(): unknown;
}

export type Driver = new (path: string) => Database;

/** Earlier ones can lose commits when two processes write and checkpoint at once. */
const OLDEST_SQLITE = '3.51.3';
const isRecent = (version = '0') => version.localeCompare(OLDEST_SQLITE, 'en', { numeric: true }) >= 0;

/** The first column of the first row. */
export const firstValue = (db: Database, sql: string): unknown =>
  Object.values(db.prepare(sql).get() ?? {})[0];

async function loadBetterSqlite3(): Promise<Driver> {
  // Version 13 needs no install script, which package managers block, but crashes a Node without Node-API 10.
  const runs13 = Number(process.versions.napi) >= 10;
  try {
    const { version } = createRequire(import.meta.url)('better-sqlite3/package.json');
    if (Number.parseInt(version, 10) >= 13 && !runs13)
      throw new Error(`version ${version} does not run on Node ${process.versions.node}`);
    const Driver = (await import('better-sqlite3')).default as unknown as Driver;
    // The native part loads with the first database.
    const db = new Driver(':memory:');
    const sqlite = String(firstValue(db, 'SELECT sqlite_version()'));
    db.close();
    if (!isRecent(sqlite)) throw new Error(`its SQLite ${sqlite} can lose commits`);
    return Driver;
  } catch (cause) {
    const script = runs13 ? '' : ', and let its install script run';
    const advice = `${script}. Or use the latest Node 22 or 24, which needs no driver.`;
    throw missingDriver('better-sqlite3', runs13 ? 13 : 12, cause, advice);
  }
}

export async function loadDriver(): Promise<Driver> {
  const builtIn = isRecent(process.versions.sqlite) && process.getBuiltinModule('node:sqlite');
  return builtIn ? (builtIn as { DatabaseSync: Driver }).DatabaseSync : loadBetterSqlite3();
}

const RESULT_CODES = { SQLITE_BUSY: 5, SQLITE_NOTADB: 26 };

/** One driver names SQLite's extended result code, and the other gives its number. */
export function hasCode(error: unknown, name: keyof typeof RESULT_CODES): boolean {
  const { code, errcode } = Object(error);
  return String(code).startsWith(name) || (errcode & 0xff) === RESULT_CODES[name];
}

/** An `IMMEDIATE` one holds SQLite's one write lock from its start. */
export function transaction<T>(db: Database, kind: 'DEFERRED' | 'IMMEDIATE', work: () => T): T {
  db.exec(`BEGIN ${kind}`);
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    try {
      db.exec('ROLLBACK');
    } catch {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
    }
    throw error;
  }
}
