// Lists and queues, at their limits and one past them. `npm run test:limits` measures what they cost.
import { createOprfHandler, fetchOprf, OprfKey } from 'pqveil/oprf';
import { createClient, createOrigin, encodeChallenge, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { CircuitBuilder } from 'pqveil/proof';
import { Inbox, requestFromServers } from 'pqveil/threshold';
import { expect, test, vi } from 'vitest';
import { decodeAnswer } from '../../dist/threshold/wire.js';
import { encoded } from '../../dist/wallet/arguments.js';
import { decodeContents } from '../../dist/wallet/backup-contents.js';
import { base64Url, ISSUER, mayo, memoryStore, NAMES, SITE } from '../privacy-pass/support/deployment.js';
import { refusal } from '../support/checks.js';

const MIB = 1 << 20;
const repeated = (length, value) => Array(length).fill(value);
const trusting = (issuer) =>
  createClient({ issuers: [{ url: ISSUER, trustDirectory: !issuer?.keyIds, ...issuer }] });
const origin = (options) => createOrigin({ ...NAMES, keys: [], spentTokens: memoryStore(), ...options });
const expired = { publicKey: mayo.publicKey, notAfter: new Date(1) };

test.each([
  [
    'issuers',
    1024,
    (size) => createClient({ issuers: repeated(size, { url: ISSUER, trustDirectory: true }) }),
  ],
  ['keyIds', 1024, (size) => trusting({ keyIds: repeated(size, mayo.publicKey.keyId) })],
  ['one of keyIds', 256, (size) => trusting({ keyIds: [mayo.publicKey.keyId.padEnd(size)] })],
  ['headers', MIB, (size) => trusting({ headers: { a: 'a', b: 'b'.repeat(size - 3) } })],
  ['keys', 10_000, (size) => origin({ keys: repeated(size, expired) })],
  ['originNames', 64, (size) => origin({ originNames: repeated(size, 'site.example') })],
  ['a word', 1 << 21, (size) => new CircuitBuilder().shiftLeft(repeated(size, 0), 1)],
  ["the bytes for a wallet's worker", 2 * MIB, (size) => encoded('key', new Uint8Array(size))],
  ["the text for a wallet's worker", 16 * MIB, (size) => encoded('ring', 'a'.repeat(size))],
])('%s may have the size %i, and no more', async (_, limit, make) => {
  expect(make(limit)).toBeDefined();
  await refusal(() => make(limit + 1), 'too-large');
});

test('a builder counts all its input bits, and all its output bits', async () => {
  const builder = new CircuitBuilder();
  const word = builder.input((1 << 18) - 1);
  const last = builder.input(1);
  await refusal(() => builder.input(1), 'too-large', /input bits/);
  builder.output(word);
  builder.output(last);
  await refusal(() => builder.output(last), 'too-large', /output bits/);
});

test('a client tries the first 64 challenges that it could answer', async () => {
  const challenge = (tokenType) =>
    `PrivateToken challenge="${base64Url(encodeChallenge({ tokenType, ...NAMES }))}"`;
  const listed = [...repeated(100, challenge(2)), ...repeated(100, challenge(TOKEN_TYPES['mayo1-fast']))];
  const fetch = async () =>
    new Response(null, { status: 401, headers: { 'www-authenticate': listed.join() } });
  const takeToken = vi.fn();
  expect((await createClient({ tokens: { takeToken }, fetch })(SITE)).status).toBe(401);
  expect(takeToken).toHaveBeenCalledTimes(64);
});

test.each([
  [1024, 1],
  [4, 16 * MIB],
])('an inbox holds %i unread messages of %i bytes, and then fails', async (most, length) => {
  const [inbox, message] = [new Inbox(), new Uint8Array(length)];
  for (const each of [...repeated(most, message), new Uint8Array(1)]) inbox.push(each);
  for (let read = 0; read < most; read++) expect((await inbox.next()) === message).toBe(true);
  await refusal(() => inbox.next(), 'too-large');
});

test('fetchOprf() refuses more than 256 MiB of inputs before it sends', async () => {
  const [fetch, inputs] = [vi.fn(), [...repeated(256, new Uint8Array(MIB)), 'a']];
  await refusal(() => fetchOprf({ url: SITE, inputs, fetch }), 'too-large', /256 MiB/);
  expect(fetch).not.toHaveBeenCalled();
});

test('maxBodyBytes cannot raise the limit of an OPRF message', async () => {
  const handle = createOprfHandler({
    key: await OprfKey.generate(),
    allow: () => true,
    maxBodyBytes: 100 * MIB,
  });
  const statusOf = async (size) =>
    (await handle(new Request(SITE, { method: 'POST', body: new Uint8Array(size) }))).status;
  const longest = 43 + 16 * 299_008;
  expect([await statusOf(longest), await statusOf(longest + 1)]).toEqual([400, 413]);
});

test("a party's overlong answer is named as that, from a WebSocket too", async () => {
  const [request, result] = [{ operation: 'setup' }, { keyId: 'an id', epoch: 0 }];
  const answer = (size) => JSON.stringify({ result }).padEnd(size);
  expect(decodeAnswer(0, request, answer(MIB / 2))).toEqual(result);
  const overlong = answer(MIB / 2 + 1);
  await refusal(() => decodeAnswer(0, request, overlong), 'peer-unavailable', /more than 524288/);
  const servers = [0, 1, 2].map((index) => ({ url: `https://${index}.example`, credential: `${index}` }));
  const fetch = async () => new Response(overlong);
  await refusal(
    () => requestFromServers({ servers, request, fetch }),
    'peer-unavailable',
    /more than 524288/,
  );
});

const IN_A_BACKUP = { pinned: 260, pins: 4, issuer: 260, origins: 64, label: 256, response: 2 * MIB };

function readBackup({ pinned, pins, issuer, origins, label, response }, version) {
  const keyId = 'an id';
  const shelf = { kind: 'blind', issuer: 'a'.repeat(issuer), keyId, originNames: repeated(origins, 'a') };
  const contents = {
    createdAt: 1,
    leftOut: { pending: 0, unshown: 0 },
    issuers: [{ issuer: 'a'.repeat(pinned), keyIds: repeated(pins, keyId) }],
    issuerKeys: [
      {
        keyId,
        scheme: 'mayo1-fast',
        format: version,
        tracing: true,
        text: '',
        sizes: { request: 1, response, token: 1 },
      },
    ],
    credentials: [{ ...shelf, id: 'one', status: 'ready', state: '' }],
    spent: [],
    signingKeys: [
      { keyId, scheme: 'am1', label: 'a'.repeat(label), publicKey: '', createdAt: 1, secret: '' },
    ],
  };
  return decodeContents(Buffer.from(JSON.stringify(contents)), version);
}

test.each(Object.entries(IN_A_BACKUP))(
  "a backup's %s may have the size %i, and no more",
  async (name, limit) => {
    for (const version of [1, 2]) {
      expect(readBackup(IN_A_BACKUP, version).credentials).toHaveLength(1);
      await refusal(() => readBackup({ ...IN_A_BACKUP, [name]: limit + 1 }, version), 'malformed');
    }
  },
);
