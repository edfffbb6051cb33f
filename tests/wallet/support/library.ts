// A fixture with an issuer and a site, and a page whose `wallet` has pinned that issuer.
import { type Page, test as playwright } from '@playwright/test';
import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { listen } from '../../../web-demo/server/listen.js';
import { buildPage, type Page as Files, servePage } from '../../../web-demo/server/page.js';

export class WalletServer {
  readonly key: IssuerKey;
  /** The tracing key that `/ticket` issues under. */
  readonly ticketKey: IssuerKey;
  /** What the directory lists and the site accepts. */
  keys: IssuerKey[];
  /** When some of those expire. */
  readonly ends = new Map<IssuerKey, Date>();
  /** How many more tokens the Privacy Pass issuer gives. */
  allowance = Number.POSITIVE_INFINITY;
  /** The id of every request that reached either issuer. */
  readonly requestIds: string[] = [];
  /** Every nonce that reached the site in a valid token. */
  readonly nonces: string[] = [];
  readonly wasmRequests: string[] = [];
  readonly app = new Hono();

  constructor(files: Files, key: IssuerKey, ticketKey: IssuerKey) {
    this.key = key;
    this.ticketKey = ticketKey;
    this.keys = [key];
    const issuer = createIssuer({
      keys: () => this.keys.map((key) => ({ key, notAfter: this.ends.get(key) })),
      authorize: ({ requestIds, count }) => {
        this.requestIds.push(...requestIds);
        const given = Math.min(count, this.allowance);
        this.allowance -= given;
        return given;
      },
    });
    this.app.use((c, next) => {
      c.header(
        'Content-Security-Policy',
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src http://127.0.0.1:*",
      );
      if (c.req.path.endsWith('.wasm')) this.wasmRequests.push(c.req.path);
      return next();
    });
    for (const path of ['/.well-known/*', '/token-request']) this.app.all(path, (c) => issuer(c.req.raw));
    this.app.post('/issue', async (c) => {
      const request = new Uint8Array(await c.req.arrayBuffer());
      const named = this.keys.find(({ publicKey }) => publicKey.keyId === c.req.query('key')) ?? key;
      this.requestIds.push(named.publicKey.requestId(request));
      return c.body(named.issue(request));
    });
    this.app.post('/ticket', async (c) => c.body(ticketKey.issue(new Uint8Array(await c.req.arrayBuffer()))));
    this.app.all('/article', (c) => this.#site(new URL(c.req.url).host)(c.req.raw));
    this.app.post('/vote', (c) => c.body(null, 204));
    this.app.get('*', servePage(files));
  }

  #site(host: string) {
    const claim = async ({ nonce }: { nonce: Uint8Array }) => {
      const hex = Buffer.from(nonce).toString('hex');
      return this.nonces.push(hex) - 1 === this.nonces.indexOf(hex);
    };
    return createOrigin({
      issuerName: host,
      originNames: [host],
      keys: this.keys.map(({ publicKey }) => ({ publicKey })),
      spentTokens: { claim },
    }).protect(() => new Response('An article'));
  }
}

/** Loads or reloads the harness, and opens the `wallet`. */
export async function openTab(page: Page, name = 'main'): Promise<Page> {
  await page.goto('/');
  await page.evaluate(async (name) => {
    globalThis.wallet = await window.kit.Wallet.open({ name });
  }, name);
  return page;
}

/** Pins `keys` for Privacy Pass, and as the issuer `club`. */
export function pin(page: Page, ...keys: IssuerKey[]): Promise<void> {
  return page.evaluate(
    async (keys) => {
      await wallet.pin({ issuer: location.host, url: location.origin, keys });
      await wallet.pin({ issuer: 'club', keys });
    },
    keys.map(({ publicKey }) => publicKey.toText()),
  );
}

/** How many credentials are pending, ready and taken. */
export async function counts(page: Page): Promise<number[]> {
  const rows = await page.evaluate(() => wallet.balance());
  return (['pending', 'ready', 'taken'] as const).map((key) => rows.reduce((sum, row) => sum + row[key], 0));
}

export const isWebKit = Boolean(process.env.PQVEIL_WEBKIT_DRIVER);

const base = isWebKit ? (await import('./webkit/fixtures.js')).test : playwright;

export const test = base.extend<
  { tracing: boolean; server: WalletServer; tab: Page },
  { walletFiles: Files }
>({
  walletFiles: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => use(await buildPage(new URL('./page/', import.meta.url))),
    { scope: 'worker' },
  ],

  tracing: [false, { option: true }],

  server: async ({ walletFiles, tracing }, use) =>
    use(
      new WalletServer(
        walletFiles,
        await IssuerKey.generate({ tracing }),
        await IssuerKey.generate({ tracing: true }),
      ),
    ),

  baseURL: async ({ server }, use) => {
    const { url, close } = await listen(server.app, 0);
    await use(url);
    await close();
  },

  tab: async ({ page, server }, use) => {
    await pin(await openTab(page), server.key);
    await use(page);
  },
});
