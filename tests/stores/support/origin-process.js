// An origin in a process of its own, which answers 204 to each token that it accepts. See origin.js.

import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { IssuerPublicKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { createOrigin } from 'pqveil/privacy-pass';
import { openStore } from './stores.js';
import { NAMES } from './tokens.js';

process.on('disconnect', () => process.exit());
const [{ key, place, workers }] = await once(process, 'message');
const origin = createOrigin({
  ...NAMES,
  keys: [{ publicKey: await IssuerPublicKey.fromText(key) }],
  spentTokens: await openStore(place, { timeoutMs: 60_000 }),
  verifier: workers > 0 ? await VerifierPool.create({ workers }) : undefined,
  onError() {},
});
const fetch = origin.protect(() => new Response(null, { status: 204 }));
serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(port));

process.on('message', () => {
  globalThis.gc();
  process.send(process.memoryUsage());
});
