import { dirname, join } from 'node:path';
import { VerifierPool } from '../../pool/index.ts';
import { PostgresSpentTokens } from '../../postgres/index.ts';
import { createOrigin } from '../../privacy-pass/index.ts';
import { NO_STORE } from '../../runtime/http-server.ts';
import { SqliteSpentTokens } from '../../sqlite/index.ts';
import { environment, integer } from '../arguments.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { followSchedule } from '../follow-schedule.ts';
import { fileAt } from '../key-folder.ts';
import { addressFlags, addressOf, serve } from '../server.ts';

const PORT = 8781;

export const serveVerifier = command({
  summary: 'Serve a Privacy Pass verifier',
  details: `On any path it spends a valid token and answers 204, or answers 401 with a challenge,
as nginx's auth_request expects. Rotations take effect without a restart.
It needs the package better-sqlite3, or pg for PostgreSQL.`,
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
    sqlite: { value: 'FILE', help: 'Spent tokens (default: spent-tokens.sqlite beside the schedule)' },
    postgres: { value: 'URL', help: 'Keep them in PostgreSQL (default: PQVEIL_POSTGRES_URL, if set)' },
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
    const path = fileAt(flags.keys);
    const keys = await followSchedule(path, (entry) => entry, output);

    const spentTokens = connectionString
      ? await PostgresSpentTokens.connect({ connectionString })
      : await SqliteSpentTokens.open({ path: flags.sqlite ?? join(dirname(path), 'spent-tokens.sqlite') });
    let verifier: VerifierPool | undefined;
    try {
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
