// An issuer of cards, two sites and a shop, on the real handlers. One server plays them all, as the browser's proxy,
// since a key is named after its host and so needs one that is the same in every run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { ageAtLeast, BalanceKey, IssuerKey } from 'pqveil/credential';
import { createBalanceServer, createCredentialGuard, createCredentialIssuer } from 'pqveil/credential/http';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { listen } from '../../../web-demo/server/listen.ts';
import { servePage } from '../../../web-demo/server/page.ts';

export const APP = 'http://app.localhost';

/** `entry` is also the name of a field that backups leave out. */
export const SCHEMA = /** @type {const} */ ({ born: 'date', student: 'boolean', entry: 'uint64' });

export async function generateKeys() {
  return {
    card: await IssuerKey.generate({ name: 'id.localhost', schema: SCHEMA }),
    balance: await BalanceKey.generate({ name: 'shop.localhost' }),
  };
}

export class CardServers {
  /** Every request but preflights and those for the page. @type {{ url: string, hasProof: boolean, headers: Headers }[]} */
  seen = [];
  /** What the sites' handlers were given. @type {any[]} */
  admitted = [];
  /** @type {string[]} */
  wasmRequests = [];
  limit = 3;
  isDown = false;
  /** Loses the next request with a body, or its reply. @type {'request' | 'reply' | undefined} */
  lose;
  /** Changes the challenges that sites send. @type {((challenge: any) => void) | undefined} */
  edit;
  url = '';
  #folder = mkdtempSync(join(tmpdir(), 'pqveil-cards-'));
  /** @type {Record<string, (request: Request) => Promise<Response>>} */
  #routes = {};
  /** @type {SqliteSpentTokens | undefined} */
  #records;
  #close = async () => {};

  /** @param {{ card: IssuerKey<any>, balance: BalanceKey<any> }} keys */
  constructor(keys) {
    this.keys = keys;
    this.issuerKeys = [keys.card];
  }

  /** What a browser's context needs to reach these hosts, and no others. */
  get contextOptions() {
    return { baseURL: APP, proxy: { server: this.url, bypass: '<-loopback>' } };
  }

  /** @param {import('../../../web-demo/server/page.ts').Page} files */
  async start(files) {
    await this.restart();
    const page = new Hono().get('*', servePage(files));
    const sites = new Hono()
      .use(cors({ origin: APP, credentials: true }))
      .all('*', (c) => this.#answer(c.req.raw));
    const fetch = (/** @type {Request} */ request) => {
      if (request.url.endsWith('.wasm')) this.wasmRequests.push(request.url);
      return (request.url.startsWith(APP) ? page : sites).fetch(request);
    };
    ({ url: this.url, close: this.#close } = await listen({ fetch }, 0));
    return this;
  }

  /** New handlers, which know only what the database holds. */
  async restart() {
    await this.#records?.close();
    const records = await SqliteSpentTokens.open({ path: join(this.#folder, 'records.sqlite') });
    this.#records = records;
    const admit = (/** @type {Request} */ _, /** @type {object} */ facts) => {
      this.admitted.push(facts);
      return new Response('Welcome');
    };
    const keys = () => this.issuerKeys.map(({ publicKey }) => ({ publicKey }));
    const guard = (/** @type {string} */ origin, /** @type {any} */ policy) =>
      createCredentialGuard({ origin, keys, records, policy }).protect(admit);
    const issuer = createCredentialIssuer({
      keys: () => this.issuerKeys.map((key) => ({ key })),
      records,
      authorize: ({ request }) => {
        const person = request.headers.get('authorization');
        const born = person === 'child' ? '2999-01-01' : '1990-05-17';
        return person ? { person, attributes: { born, student: true, entry: 2n ** 63n } } : undefined;
      },
    });
    const shop = createBalanceServer({
      origin: 'http://shop.localhost',
      keys: [{ key: this.keys.balance }],
      records,
      authorize: ({ order }) => (order === 'unpaid' ? undefined : { orderId: order, amount: 100 }),
    });
    const adult = { born: ageAtLeast(18, { timeZone: 'UTC' }) };
    const price = (/** @type {{ request: Request }} */ { request }) =>
      Number(new URL(request.url).searchParams.get('price') ?? 5);
    this.#routes = {
      'id.localhost/credentials': issuer.handle,
      'bar.localhost/door': guard('http://bar.localhost', { where: adult, disclose: ['student'] }),
      'bar.localhost/me': guard('http://bar.localhost', { pseudonym: true }),
      'forum.localhost/me': guard('http://forum.localhost', { pseudonym: true }),
      'forum.localhost/posts': guard('http://forum.localhost', () => ({
        rateLimit: { limit: this.limit, per: 'month' },
      })),
      'forum.localhost/open': async () => new Response('Open to all'),
      'shop.localhost/balance': shop.handle,
      'shop.localhost/article': shop.charge({ price }, admit),
    };
  }

  /** For a client in this process. @type {typeof fetch} */
  fetch = (input, init) => this.#answer(new Request(input, init));

  /** @param {Request} incoming */
  async #answer(incoming) {
    const { url, method, headers } = incoming;
    const body = method === 'POST' ? await incoming.arrayBuffer() : null;
    const hasProof = (body?.byteLength ?? 0) > 5000;
    this.seen.push({ url, hasProof, headers });
    const lose = hasProof ? this.lose : undefined;
    if (lose) this.lose = undefined;
    const lost = new Response('Bad gateway', { status: 502 });
    if (lose === 'request' || this.isDown) return lost;
    const { host, pathname } = new URL(url);
    const route = this.#routes[`${host}/${pathname.split('/')[1]}`];
    const response =
      (await route?.(new Request(url, { method, headers, body }))) ?? new Response(null, { status: 404 });
    if (lose) return lost;
    if (!this.edit || ![401, 402].includes(response.status)) return response;
    const said = await response.json();
    this.edit(said.challenge);
    return Response.json(said, response);
  }

  /** How many proofs have reached `host`. @param {string} host */
  proofsAt(host) {
    return this.seen.filter(({ url, hasProof }) => hasProof && new URL(url).host === host).length;
  }

  async stop() {
    await this.#close();
    await this.#records?.close();
    rmSync(this.#folder, { recursive: true });
  }
}
