// The issuer, the board and the gates over HTTP, without a browser.
import { randomBytes, randomUUID } from 'node:crypto';
import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import { createClient } from 'pqveil/privacy-pass';
import { gateContext, ISSUERS } from '../../web-demo/shared/wallet.ts';
import { type Demo, startDemo } from './support/demo.ts';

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
    const { nonce } = await (
      await this.http.post(`/api/wallet/gates/${gate}/nonce`, { data: { keyId: this.publicKey.keyId } })
    ).json();
    const context = gateContext(gate, nonce);
    const copy = await Credential.fromBytes(ticket, { publicKey: this.publicKey });
    const token = base64(copy.show({ context }));
    return { keyId: this.publicKey.keyId, message: base64(copy.message), token, context };
  }
}

/** One for the file, since each test brings its own tickets and ids. */
let demo: Promise<Demo> | undefined;

const test = base.extend<{ client: Client }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    demo ??= startDemo();
    await use((await demo).url);
  },

  client: async ({ request }, use) => {
    const { ticket } = await (await request.get('/api/wallet/issuer/keys')).json();
    await use(new Client(request, await IssuerPublicKey.fromText(ticket)));
  },
});

test.afterAll(async () => (await demo)?.close());

test('a bad note and a repeated one cost no token', async ({ baseURL }) => {
  let paid = 0;
  const client = createClient({
    issuers: [{ url: `${baseURL}`, name: ISSUERS.token, trustDirectory: true }],
    batchSize: 1,
    sendAtOnce: false,
    fetch(input, init) {
      if (input instanceof Request && input.headers.has('authorization')) paid++;
      return fetch(input, init);
    },
  });
  async function post(note: string, id: string) {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ note }),
    };
    const response = await client(`${baseURL}/api/wallet/board/notes?id=${id}`, init);
    return response.ok ? response.json() : response.status;
  }

  const id = randomUUID();
  expect([await post(' ', id), await post('x'.repeat(141), id), await post('A note', '1'), paid]).toEqual([
    400, 400, 400, 0,
  ]);
  const first = await post('A note', id);
  expect(first.tokenId).toHaveLength(64);
  expect([await post('A note', id), paid]).toEqual([first, 1]);
});

test('a gate admits a ticket once, under its own nonce, and repeats its answer', async ({ client }) => {
  const ticket = await client.obtain();
  const first = await client.showing(ticket);
  expect(await client.post(ENTER, await client.showing(ticket, 'south'))).toBe('409 unknown-nonce');
  const enter = async () => (await client.http.post(ENTER, { data: first })).json();
  expect([await enter(), await enter()]).toMatchObject([{ isRepeat: false }, { isRepeat: true }]);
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
    [{ context: '\ud800' }, '400 malformed'],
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
  for (const path of ['/api/wallet/nothing', '/%E0%A4%A', '/serve.ts', ISSUE]) {
    const response = await request.get(path);
    expect(response.status(), path).toBe(404);
    const csp = response.headers()['content-security-policy'];
    expect(csp).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
    expect(csp?.match(/unsafe/g)).toHaveLength(1);
  }
});
