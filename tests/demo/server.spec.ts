// The issuer, the site and the gates over HTTP, without a browser.
import { randomBytes } from 'node:crypto';
import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import { createClient } from 'pqveil/privacy-pass';
import { createApp } from '../../web-demo/server/app.js';
import { listen } from '../../web-demo/server/listen.js';
import { createWalletApi } from '../../web-demo/server/wallet/api.js';
import { gateContext, ISSUERS } from '../../web-demo/shared/wallet.js';

const ISSUE = '/api/wallet/issuer/tickets';
const ENTER = '/api/wallet/gates/north/enter';

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

/** A ticket holder with none of the wallet's scruples. */
class Client {
  readonly http: APIRequestContext;
  readonly publicKey: IssuerPublicKey;

  constructor(http: APIRequestContext, publicKey: IssuerPublicKey) {
    this.http = http;
    this.publicKey = publicKey;
  }

  /** The answer's status, followed by its code if it is a refusal. */
  async post(path: string, data: object | Buffer, type = 'application/json'): Promise<string> {
    const response = await this.http.post(path, { data, headers: { 'Content-Type': type } });
    return response.ok() ? '200' : `${response.status()} ${(await response.json()).code}`;
  }

  /** An unshown ticket's bytes. */
  async obtain(): Promise<Uint8Array> {
    const pending = this.publicKey.request({ message: randomBytes(32), tracing: true });
    const data = { keyId: this.publicKey.keyId, request: base64(pending.request), name: 'A name' };
    const { response } = await (await this.http.post(ISSUE, { data })).json();
    return pending.finalize(Buffer.from(response, 'base64')).toBytes();
  }

  async showing(ticket: Uint8Array, gate = 'north') {
    const { nonce } = await (await this.http.post(`/api/wallet/gates/${gate}/nonce`, { data: {} })).json();
    const context = gateContext(gate, nonce);
    const copy = await Credential.fromBytes(ticket, { publicKey: this.publicKey });
    const token = base64(copy.show({ context }));
    return { keyId: this.publicKey.keyId, message: base64(copy.message), token, context };
  }
}

const test = base.extend<{ client: Client }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const sections = { wallet: () => createWalletApi({ spentCapacity: 1, gateCapacity: 1 }) };
    const { url, close } = await listen(await createApp({ page: new Map(), sections }), 0);
    await use(url);
    await close();
  },

  client: async ({ request }, use) => {
    const { ticket } = await (await request.get('/api/wallet/issuer/keys')).json();
    await use(new Client(request, await IssuerPublicKey.fromText(ticket)));
  },
});

test('a bad note costs no token, and a full spent set accepts nothing and forgets nothing', async ({
  baseURL,
}) => {
  const paid: Request[] = [];
  const client = createClient({
    issuers: [{ url: `${baseURL}`, name: ISSUERS.token, trustDirectory: true }],
    batchSize: 2,
    fetch(input, init) {
      if (input instanceof Request && input.headers.has('authorization')) paid.push(input.clone());
      return fetch(input, init);
    },
  });
  const post = async (note: string) =>
    (await client(`${baseURL}/api/wallet/site/notes?note=${note}`, { method: 'POST' })).status;

  expect([await post(''), await post('x'.repeat(141))]).toEqual([400, 400]);
  expect(paid).toEqual([]);
  expect([await post('first'), await post('second')]).toEqual([200, 503]);
  expect(await (await fetch(paid[0] as Request)).json()).toMatchObject({ code: 'already-spent' });
});

test('a gate admits a ticket once, under its own nonce, and none when it is full', async ({ client }) => {
  const ticket = await client.obtain();
  const first = await client.showing(ticket);
  expect(await client.post(ENTER, await client.showing(ticket, 'south'))).toBe('409 unknown-nonce');
  expect(await client.post(ENTER, first)).toBe('200');
  expect(await client.post(ENTER, first)).toBe('409 unknown-nonce');
  expect(await client.post(ENTER, await client.showing(await client.obtain()))).toBe('503 full');
  expect(await client.post(ENTER, await client.showing(ticket))).toBe('409 already-spent');
});

test('a refused showing uses up neither its ticket nor its nonce', async ({ client }) => {
  const ticket = await client.obtain();
  const valid = await client.showing(ticket);
  const faults: [object, string][] = [
    [{ context: (await client.showing(ticket)).context }, '403 invalid-token'],
    [{ message: base64(randomBytes(32)) }, '403 invalid-token'],
    [{ token: '' }, '403 invalid-token'],
    [{ token: valid.token.slice(0, 400) }, '403 invalid-token'],
    [{ token: `${valid.token}!` }, '400 malformed'],
    [{ token: 7 }, '400 malformed'],
    [{ message: base64(randomBytes(31)) }, '400 malformed'],
    [{ context: '\ud800' }, '409 unknown-nonce'],
    [{ keyId: '00' }, '409 unknown-key'],
  ];
  for (const [index, [fault, answer]] of faults.entries()) {
    expect(await client.post(ENTER, { ...valid, ...fault }), `fault ${index}`).toBe(answer);
  }
  expect(await client.post(ENTER, valid)).toBe('200');
});

test('the issuer refuses what is not a named request for its key', async ({ client }) => {
  const { request } = client.publicKey.request({ message: 'a message', tracing: true });
  const valid = { keyId: client.publicKey.keyId, request: base64(request), name: 'A name' };
  const faults = [
    '',
    'not base64',
    null,
    base64(request.subarray(0, -1)),
    base64(Uint8Array.of(...request, 0)),
  ];
  for (const fault of faults) {
    expect(await client.post(ISSUE, { ...valid, request: fault }), String(fault)).toBe('400 malformed');
  }
  expect(await client.post(ISSUE, { ...valid, name: ' ' })).toBe('400 malformed');
  expect(await client.post(ISSUE, { ...valid, keyId: '00' })).toBe('409 unknown-key');
  expect(await client.post(ISSUE, valid)).toBe('200');
});

for (const path of [ISSUE, '/api/wallet/issuer/vouchers', ENTER]) {
  test(`${path} takes only a JSON object of bounded size`, async ({ baseURL, client }) => {
    for (const text of ['', '{', 'null', '7', '[]', '{}']) {
      expect(await client.post(path, Buffer.from(text)), text).toBe('400 malformed');
    }
    expect(await client.post(path, Buffer.from('{}'), 'text/plain')).toBe('415 not-json');

    const oversized = Buffer.alloc(40_000, ' ');
    expect(await client.post(path, oversized)).toBe('413 too-large');
    const withoutLength = { method: 'POST', body: new Blob([oversized]).stream(), duplex: 'half' };
    expect((await fetch(`${baseURL}${path}`, withoutLength)).status).toBe(413);
  });
}

test('unknown addresses get 404, under the same strict CSP as everything else', async ({ request }) => {
  for (const path of ['/api/wallet/nothing', '/%E0%A4%A', '/serve.js', ISSUE]) {
    const response = await request.get(path);
    expect(response.status(), path).toBe(404);
    const csp = response.headers()['content-security-policy'];
    expect(csp).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
    expect(csp?.match(/unsafe/g)).toHaveLength(1);
  }
});
