/** What `serve verifier` and `serve gateway` share: the issuer's public keys, the store, and the threads that verify. */
import { dirname } from 'node:path';
import { isStoreId } from '../../database/id.ts';
import { VerifierPool } from '../../pool/index.ts';
import type { PostgresSpentTokens } from '../../postgres/index.ts';
import type { SqliteSpentTokens } from '../../sqlite/index.ts';
import { environment, integer } from '../arguments.ts';
import type { Output, Values } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import { followSchedule } from '../follow-schedule.ts';
import type { IssuingType, Scheduled } from '../issuer-keys.ts';
import { fileAt } from '../key-folder.ts';
import { ofType } from '../schedule.ts';
import { deferSignals } from '../signals.ts';
import {
  bindKeys,
  defaultDatabase,
  makeVerifierFolder,
  recordedStore,
  verifierFolder,
} from '../store-record.ts';
import type { Checks } from './admin.ts';

export const KEYS_FLAG = {
  keys: { value: 'PATH', required: true, help: "The issuer's schedule.json, or its folder" },
} as const;

export const NAME_FLAGS = {
  'issuer-name': { value: 'HOST', help: "The issuer's host, with a port unless that is 443" },
  'origin-name': { value: 'HOST', multiple: true, help: "This site's host, likewise; may be repeated" },
} as const;

export const VERIFYING_FLAGS = {
  sqlite: { value: 'FILE', help: 'Spent tokens (default: verifier/spent-tokens.sqlite)' },
  postgres: { value: 'URL', help: 'Keep them in PostgreSQL (default: PQVEIL_POSTGRES_URL, if set)' },
  'store-id': { value: 'ID', help: 'Accept only this store, and write no record of it' },
  workers: { value: 'N', help: 'Threads that verify (default: one for each core)' },
  'max-queue': { value: 'N', help: 'Tokens that may wait for a thread; more get 503' },
} as const;

type Flags = Values<typeof KEYS_FLAG & typeof VERIFYING_FLAGS>;

export interface Verifying<PublicKey> {
  keys(): Promise<Scheduled<PublicKey>[]>;
  store: SqliteSpentTokens | PostgresSpentTokens;
  verifier: VerifierPool;
  checks: Checks;
}

/** No record is kept here. Asking for it shows that the store answers. */
const NO_RECORD = { space: '0'.repeat(64), key: new Uint8Array(32) };

function withWayOut(error: Error): never {
  if (Object(error).code !== 'wrong-store') throw error;
  throw new CommandError(
    'wrong-store',
    `${error.message} "pqveil rotate FOLDER --start-in 0 --overlap 0" does that, and voids their unspent tokens. To let each spent token be spent once more instead, delete the .store files in the folder "verifier" beside the schedule. Either way, drop the old --store-id if you pass one.`,
  );
}

function readSettings(flags: Flags) {
  const workers = integer('workers', flags.workers, 1, 1024);
  const maxQueue = integer('max-queue', flags['max-queue'], 0, 1_000_000);
  const connectionString = flags.postgres ?? environment('PQVEIL_POSTGRES_URL');
  // Guessing here could give one server a record of its own, where spent tokens are good again.
  if (connectionString === '') throw usage('PQVEIL_POSTGRES_URL is empty. Set it to a URL, or unset it.');
  if (connectionString && flags.sqlite)
    throw usage('Choose one database: --sqlite, or PostgreSQL by --postgres or PQVEIL_POSTGRES_URL.');
  const pinned = flags['store-id'];
  if (pinned !== undefined && !isStoreId(pinned)) throw usage('--store-id must be a UUID in lower case.');
  return { workers, maxQueue, connectionString, pinned };
}

/** Opens them for keys of this `type`, and closes them once `use` ends. */
export async function whileVerifying<PublicKey>(
  type: IssuingType,
  flags: Flags,
  output: Output,
  use: (verifying: Verifying<PublicKey>) => Promise<void>,
): Promise<void> {
  const { workers, maxQueue, connectionString, pinned } = readSettings(flags);
  const path = fileAt(flags.keys);
  const folder = dirname(path);
  const scheduled = await followSchedule(path, (entry) => ofType<never>(type, path, entry), output);
  // The record beside a credential's key names its issuer's store, which is not the site's.
  const isBound = type === 'issuer';

  const id = pinned ?? (isBound ? await recordedStore(folder, scheduled()) : undefined);
  const database = flags.sqlite ?? defaultDatabase(folder);
  if (!id && !connectionString && dirname(database) === verifierFolder(folder)) makeVerifierFolder(folder);
  const store = await (connectionString
    ? (await import('../../postgres/index.ts')).PostgresSpentTokens.connect({ connectionString, id })
    : (await import('../../sqlite/index.ts')).SqliteSpentTokens.open({ path: database, id })
  ).catch(withWayOut);
  let verifier: VerifierPool | undefined;
  try {
    if (isBound && !pinned) makeVerifierFolder(folder, ` Or pass --store-id ${store.id}.`);
    deferSignals();
    const bind = bindKeys(folder, store.id, { mayWrite: !pinned });
    // No token is taken under a new key until its store is on record.
    const keys = async () => {
      const entries = scheduled();
      if (isBound) await bind(entries).catch(withWayOut);
      return entries;
    };
    await keys();
    verifier = await VerifierPool.create({ workers, maxQueue });
    await use({ keys, store, verifier, checks: { store: () => store.lookUp(NO_RECORD) } });
  } finally {
    await verifier?.close();
    await store.close();
  }
}
