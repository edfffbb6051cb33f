// The issuer and the site over HTTP, without a browser.
import { randomBytes } from 'node:crypto';
import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import { createApp } from '../../web-demo/server/app.js';
import { createBlindApi } from '../../web-demo/server/blind/api.js';
import { listen } from '../../web-demo/server/listen.js';
import { noteContext } from '../../web-demo/shared/blind.js';

const ISSUE = '/api/blind/issuer/issue';
const SPEND = '/api/blind/site/spend';
const SPENT_CAPACITY = 2;

const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

/** A holder with none of the wallet's scruples. */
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

  async obtain(): Promise<Credential> {
    const pending = this.publicKey.request({ message: randomBytes(32) });
    const data = { keyId: this.publicKey.keyId, request: base64(pending.request) };
    const { response } = await (await this.http.post(ISSUE, { data })).json();
    return pending.finalize(Buffer.from(response, 'base64'));
  }

  spendBody(credential: Credential, note = 'A note') {
    const token = base64(credential.show({ context: noteContext(note) }));
    return { keyId: this.publicKey.keyId, message: base64(credential.message), token, note };
  }
}

const test = base.extend<{ client: Client }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const sections = { blind: () => createBlindApi({ spentCapacity: SPENT_CAPACITY }) };
    const { url, close } = await listen(await createApp({ page: new Map(), sections }), 0);
    await use(url);
    await close();
  },

  client: async ({ request }, use) => {
    const { publicKey } = await (await request.get('/api/blind/issuer/key')).json();
    await use(new Client(request, await IssuerPublicKey.fromText(publicKey)));
  },
});

test('a different token for a spent message is refused', async ({ client }) => {
  const credential = await client.obtain();
  const backup = await Credential.fromBytes(credential.toBytes(), { publicKey: client.publicKey });
  expect(await client.post(SPEND, client.spendBody(credential))).toBe('200');
  expect(await client.post(SPEND, client.spendBody(backup, 'Another note'))).toBe('409 already-spent');
});

test('a refused spend does not use up its message', async ({ client }) => {
  const valid = client.spendBody(await client.obtain());
  const faults: [object, string][] = [
    [{ note: 'Other words' }, '403 invalid-token'],
    [{ message: base64(randomBytes(32)) }, '403 invalid-token'],
    [{ token: '' }, '403 invalid-token'],
    [{ token: valid.token.slice(0, 400) }, '403 invalid-token'],
    [{ token: `${valid.token}!` }, '400 malformed'],
    [{ token: 7 }, '400 malformed'],
    [{ message: base64(randomBytes(31)) }, '400 malformed'],
    [{ note: '' }, '400 malformed'],
    [{ note: 'x'.repeat(141) }, '400 malformed'],
    [{ note: '\ud800' }, '403 invalid-token'],
    [{ keyId: '00' }, '409 unknown-key'],
  ];
  for (const [index, [fault, answer]] of faults.entries()) {
    expect(await client.post(SPEND, { ...valid, ...fault }), `fault ${index}`).toBe(answer);
  }
  expect(await client.post(SPEND, valid)).toBe('200');
});

test('a full spent set accepts nothing and forgets nothing', async ({ client }) => {
  const first = client.spendBody(await client.obtain());
  expect(await client.post(SPEND, first)).toBe('200');
  expect(await client.post(SPEND, client.spendBody(await client.obtain()))).toBe('200');
  expect(await client.post(SPEND, client.spendBody(await client.obtain()))).toBe('503 site-full');
  expect(await client.post(SPEND, first)).toBe('409 already-spent');
});

test('the issuer refuses what is not a request for its key', async ({ client }) => {
  const { keyId } = client.publicKey;
  const { request } = client.publicKey.request({ message: 'a message' });
  const faults = [
    '',
    'not base64',
    null,
    base64(request.subarray(0, -1)),
    base64(Uint8Array.of(...request, 0)),
  ];
  for (const fault of faults) {
    expect(await client.post(ISSUE, { keyId, request: fault }), String(fault)).toBe('400 malformed');
  }
  expect(await client.post(ISSUE, { keyId: '00', request: base64(request) })).toBe('409 unknown-key');
  expect(await client.post(ISSUE, { keyId, request: base64(request) })).toBe('200');
});

for (const path of [ISSUE, SPEND]) {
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
  for (const path of ['/api/blind/nothing', '/%E0%A4%A', '/serve.js', ISSUE]) {
    const response = await request.get(path);
    expect(response.status(), path).toBe(404);
    const csp = response.headers()['content-security-policy'];
    expect(csp).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
    expect(csp?.match(/unsafe/g)).toHaveLength(1);
  }
});
