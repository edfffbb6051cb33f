import { dirname } from 'node:path';
import type { IssuerKey } from '../../blind/index.ts';
import { toNodeListener } from '../../node/index.ts';
import { createIssuer, DEFAULT_MAX_BATCH } from '../../privacy-pass/issuer.ts';
import { answeringErrors } from '../../shared/http/server.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { followSchedule } from '../follow-schedule.ts';
import { choosePolicy, POLICY_FLAGS } from '../issuance-policy.ts';
import { fileAt, withSecret } from '../key-folder.ts';
import { ofType } from '../schedule.ts';
import { serve, serverFlags, serverSettings } from '../serve/server.ts';

const PORT = 8780;

export const serveIssuer = command({
  summary: 'Serve a Privacy Pass issuer',
  details: `Say who gets tokens with exactly one of --bearer-file, --hook, --open, and a secret
in PQVEIL_BEARER_SECRET. Rotations take effect without a restart.`,
  isServer: true,
  operands: [],
  flags: {
    keys: { value: 'FOLDER', required: true, help: 'A folder made by rotate' },
    ...POLICY_FLAGS,
    'max-batch': { value: 'N', help: `Tokens in one request (default: ${DEFAULT_MAX_BATCH})` },
    ...serverFlags(PORT),
  },
  async run(_, flags, output) {
    const settings = serverSettings(flags, PORT);
    const maxBatch = integer('max-batch', flags['max-batch'], 1, 10_000);
    const authorize = await choosePolicy(flags);
    const path = fileAt(flags.keys);
    const keys = await followSchedule(
      path,
      (entry) => withSecret<IssuerKey>(dirname(path), ofType('issuer', path, entry)),
      output,
    );
    const issuer = createIssuer({ keys, authorize, maxBatch });
    const listener = toNodeListener(answeringErrors({ unavailable: 503 }, issuer), { onError: output.warn });
    await serve({ listener, keys }, settings, output);
  },
});
