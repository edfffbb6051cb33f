// The bodies of the demo's server. Every request stays in this process.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PqveilError } from 'pqveil/blind';
import { KiB, MiB, text } from '../limits/sizes.js';
import { allowTypeScript } from '../support/typescript.js';

const LIMITS = {
  'wallet/issuer/tickets': 2 * KiB,
  'wallet/issuer/vouchers': 2 * KiB,
  'wallet/gates/north/enter': 32 * KiB,
  'wallet/board/notes': 2 * KiB,
  'cards/post': 4 * KiB,
  'polls/join': 16 * KiB,
  'polls/open': 16 * KiB,
  'ring/board': 16 * KiB,
  'proof/verify': MiB,
  'threshold/verify': 4 * KiB,
};

/** One for the process. Its section is opened first, so that making keys is not timed. */
async function open(path) {
  await allowTypeScript();
  const { createApp } = await import('../../web-demo/server/app.ts');
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-demo-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const app = createApp({ page: new Map(), folder });
  await app.request(`/api/${path}`);
  return app;
}

let app;

export const inputs = Object.entries(LIMITS).map(([path, limit]) => ({
  name: `the demo's ${path}`,
  usual: limit / 16,
  limit,
  within: ['malformed'],
  async prepare(size) {
    app ??= await open(path);
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: text(size, '[') };
    return async () => {
      throw new PqveilError((await (await app.request(`/api/${path}`, init)).json()).code, 'It is refused.');
    };
  },
}));
