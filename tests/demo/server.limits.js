// The bodies of the demo's server. Every request stays in this process.
import { PqveilError } from 'pqveil/blind';
import { KiB, MiB, text } from '../limits/sizes.js';
import { allowTypeScript } from '../support/typescript.js';

const LIMITS = {
  'wallet/issuer/tickets': 2 * KiB,
  'wallet/issuer/vouchers': 2 * KiB,
  'wallet/gates/north/enter': 32 * KiB,
  'ring/board': 16 * KiB,
  'proof/verify': MiB,
  'threshold/verify': 4 * KiB,
};

export const inputs = Object.entries(LIMITS).map(([path, limit]) => ({
  name: `the demo's ${path}`,
  usual: limit / 16,
  limit,
  within: ['malformed'],
  async prepare(size) {
    await allowTypeScript();
    const { createApp } = await import('../../web-demo/server/app.ts');
    const app = await createApp({ page: new Map() });
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: text(size, '[') };
    return async () => {
      throw new PqveilError((await (await app.request(`/api/${path}`, init)).json()).code, 'It is refused.');
    };
  },
}));
