// What a section keeps over a restart: its keys, its own tables, and the package's store.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { readOrCreate } from './files.ts';

export type { Database } from 'better-sqlite3';

export const DATA =
  process.env.PQVEIL_DEMO_DATA || fileURLToPath(new URL('../../demo-data', import.meta.url));

export interface DataFolder {
  /** It exists, and is this section's alone. */
  folder: string;
  /** Aborts when the server stops, which closes the section's files. */
  signal: AbortSignal;
}

export interface SectionOptions extends DataFolder {
  /** Where visitors reach the server, such as `http://127.0.0.1:8420/`. */
  address: URL;
}

function closedBy<Store extends { close(): unknown }>(signal: AbortSignal, store: Store): Store {
  if (signal.aborted) store.close();
  else signal.addEventListener('abort', () => store.close());
  return store;
}

/** Reads the key in `<name>.key`, or makes it at the first visit. */
export async function openKey<Key extends { toText(): string }>(
  { folder }: DataFolder,
  name: string,
  parse: (text: string) => Promise<Key>,
  generate: () => Promise<Key>,
): Promise<Key> {
  return parse(await readOrCreate(join(folder, `${name}.key`), async () => (await generate()).toText()));
}

/** The section's own tables. Each class that is given it makes those that it needs. */
export function openDatabase({ folder, signal }: DataFolder): Database.Database {
  return closedBy(signal, new Database(join(folder, 'data.sqlite')));
}

/** The package's store, for spent tokens, records and quotas. */
export async function openStore({ folder, signal }: DataFolder): Promise<SqliteSpentTokens> {
  return closedBy(signal, await SqliteSpentTokens.open({ path: join(folder, 'store.sqlite') }));
}
