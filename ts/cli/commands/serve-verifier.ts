import type { IssuerPublicKey } from '../../blind/index.ts';
import { toNodeListener } from '../../node/index.ts';
import { createOrigin } from '../../privacy-pass/index.ts';
import { NO_STORE } from '../../shared/http/server.ts';
import { command } from '../command.ts';
import { serve, serverFlags, serverSettings } from '../serve/server.ts';
import { KEYS_FLAG, NAME_FLAGS, VERIFYING_FLAGS, whileVerifying } from '../serve/verifying.ts';

const PORT = 8781;

export const serveVerifier = command({
  summary: 'Serve a Privacy Pass verifier',
  details: `On any path it spends a valid token and answers 204, or answers 401 with a challenge,
as nginx's auth_request expects. Rotations take effect without a restart.
It records each key's store of spent tokens in verifier/ beside the schedule, and refuses another.
PostgreSQL needs the package pg, and SQLite on an older Node needs better-sqlite3.`,
  isServer: true,
  operands: [],
  flags: {
    ...KEYS_FLAG,
    'issuer-name': { ...NAME_FLAGS['issuer-name'], required: true },
    'origin-name': { ...NAME_FLAGS['origin-name'], required: true },
    ...VERIFYING_FLAGS,
    ...serverFlags(PORT),
  },
  async run(_, flags, output) {
    const settings = serverSettings(flags, PORT);
    const names = { issuerName: flags['issuer-name'], originNames: flags['origin-name'] };
    const onError = output.warn;
    await whileVerifying<IssuerPublicKey>('issuer', flags, output, ({ keys, store, verifier, checks }) => {
      const origin = createOrigin({ ...names, keys, spentTokens: store, verifier, onError });
      const handler = origin.protect(() => new Response(null, { status: 204, headers: NO_STORE }));
      const listener = toNodeListener(handler, { onError });
      return serve({ listener, keys, checks, engine: verifier.engine }, settings, output);
    });
  },
});
