import { dirname } from 'node:path';
import type { IssuerPublicKey } from '../../blind/index.ts';
import { isStoreId } from '../../database/id.ts';
import { VerifierPool } from '../../pool/index.ts';
import { PostgresSpentTokens } from '../../postgres/index.ts';
import { createOrigin } from '../../privacy-pass/index.ts';
import { NO_STORE } from '../../shared/http/server.ts';
import { SqliteSpentTokens } from '../../sqlite/index.ts';
import { environment, integer } from '../arguments.ts';
import { command } from '../command.ts';
import { CommandError, usage } from '../errors.ts';
import { followSchedule } from '../follow-schedule.ts';
import { fileAt } from '../key-folder.ts';
import { ofType } from '../schedule.ts';
import { addressFlags, addressOf, serve } from '../server.ts';
import { deferSignals } from '../signals.ts';
import {
  bindKeys,
  defaultDatabase,
  makeVerifierFolder,
  recordedStore,
  verifierFolder,
} from '../store-record.ts';

const PORT = 8781;

function withWayOut(error: Error): never {
  if (Object(error).code !== 'wrong-store') throw error;
  throw new CommandError(
    'wrong-store',
    `${error.message} "pqveil rotate FOLDER --start-in 0 --overlap 0" does that, and voids their unspent tokens. To let each spent token be spent once more instead, delete the .store files in the folder "verifier" beside the schedule. Either way, drop the old --store-id if you pass one.`,
  );
}

export const serveVerifier = command({
  summary: 'Serve a Privacy Pass verifier',
  details: `On any path it spends a valid token and answers 204, or answers 401 with a challenge,
as nginx's auth_request expects. Rotations take effect without a restart.
It records each key's store of spent tokens in verifier/ beside the schedule, and refuses another.
PostgreSQL needs the package pg, and SQLite on an older Node needs better-sqlite3.`,
  isServer: true,
  operands: [],
  flags: {
    keys: { value: 'PATH', required: true, help: "The issuer's schedule.json, or its folder" },
    'issuer-name': {
      value: 'HOST',
      required: true,
      help: "The issuer's host, with a port unless that is 443",
    },
    'origin-name': {
      value: 'HOST',
      required: true,
      multiple: true,
      help: "This site's host, likewise; may be repeated",
    },
    sqlite: { value: 'FILE', help: 'Spent tokens (default: verifier/spent-tokens.sqlite)' },
    postgres: { value: 'URL', help: 'Keep them in PostgreSQL (default: PQVEIL_POSTGRES_URL, if set)' },
    'store-id': { value: 'ID', help: 'Accept only this store, and write no record of it' },
    workers: { value: 'N', help: 'Threads that verify (default: one for each core)' },
    'max-queue': { value: 'N', help: 'Tokens that may wait for a thread; more get 503' },
    ...addressFlags(PORT),
  },
  async run(_, flags, output) {
    const address = addressOf(flags, PORT);
    const workers = integer('workers', flags.workers, 1, 1024);
    const maxQueue = integer('max-queue', flags['max-queue'], 0, 1_000_000);
    const connectionString = flags.postgres ?? environment('PQVEIL_POSTGRES_URL');
    // Guessing here could give one server a record of its own, where spent tokens are good again.
    if (connectionString === '') throw usage('PQVEIL_POSTGRES_URL is empty. Set it to a URL, or unset it.');
    if (connectionString && flags.sqlite)
      throw usage('Choose one database: --sqlite, or PostgreSQL by --postgres or PQVEIL_POSTGRES_URL.');
    const pinned = flags['store-id'];
    if (pinned !== undefined && !isStoreId(pinned)) throw usage('--store-id must be a UUID in lower case.');
    const path = fileAt(flags.keys);
    const folder = dirname(path);
    const scheduled = await followSchedule(
      path,
      (entry) => ofType<IssuerPublicKey>('issuer', path, entry),
      output,
    );

    const id = pinned ?? (await recordedStore(folder, scheduled()));
    const database = flags.sqlite ?? defaultDatabase(folder);
    if (!id && !connectionString && dirname(database) === verifierFolder(folder)) makeVerifierFolder(folder);
    const spentTokens = await (connectionString
      ? PostgresSpentTokens.connect({ connectionString, id })
      : SqliteSpentTokens.open({ path: database, id })
    ).catch(withWayOut);
    let verifier: VerifierPool | undefined;
    try {
      if (!pinned) makeVerifierFolder(folder, ` Or pass --store-id ${spentTokens.id}.`);
      deferSignals();
      const bind = bindKeys(folder, spentTokens.id, { mayWrite: !pinned });
      await bind(scheduled()).catch(withWayOut);
      // No token is taken under a new key until its store is on record.
      const keys = async () => {
        const entries = scheduled();
        await bind(entries).catch(withWayOut);
        return entries;
      };
      verifier = await VerifierPool.create({ workers, maxQueue });
      const names = { issuerName: flags['issuer-name'], originNames: flags['origin-name'] };
      const origin = createOrigin({ ...names, keys, spentTokens, verifier, onError: output.warn });
      await serve(
        origin.protect(() => new Response(null, { status: 204, headers: NO_STORE })),
        address,
        output,
      );
    } finally {
      await verifier?.close();
      await spentTokens.close();
    }
  },
});
