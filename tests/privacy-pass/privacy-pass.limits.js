// The handlers and clients of Privacy Pass. Every request stays in this process.

import assert from 'node:assert/strict';
import { IssuerKey } from 'pqveil/blind';
import {
  createClient,
  createIssuer,
  createOrigin,
  decodeChallenge,
  encodeChallenge,
  generateNextKey,
  parseChallenges,
  TOKEN_TYPES,
} from 'pqveil/privacy-pass';
import { outcomeOf, post, streamed } from '../limits/http.js';
import { KiB, MiB, overlong, padded, text, times, zeros } from '../limits/sizes.js';

const [ISSUER, SITE] = ['https://issuer.example', 'https://site.example'];
const NAMES = { issuerName: 'issuer.example', originNames: ['site.example'] };
const CHALLENGE = { tokenType: TOKEN_TYPES['mayo1-fast'], ...NAMES };

async function deployment(issuerOptions) {
  const key = await IssuerKey.generate();
  const issuer = createIssuer({ keys: [{ key }], authorize: () => true, ...issuerOptions });
  const origin = createOrigin({
    ...NAMES,
    keys: [{ publicKey: key.publicKey }],
    spentTokens: { claim: () => true },
  });
  const site = origin.protect(() => new Response());
  const route = (request) => (request.url.startsWith(ISSUER) ? issuer : site)(request);
  const visit = (options, alter = (response) => response) => {
    async function fetch(...given) {
      const request = new Request(...given);
      return alter(await route(request.clone()), request.url, request);
    }
    return outcomeOf(
      createClient({ issuers: [{ url: ISSUER, trustDirectory: true }], batchSize: 1, fetch, ...options })(
        SITE,
      ),
    );
  };
  return { issuer, site, visit };
}

const encoded = Buffer.from(encodeChallenge(CHALLENGE)).toString('base64url');

/** Each is the start of a header, and what fills the rest. */
const HEADERS = {
  'many challenges': ['', `PrivateToken challenge=${encoded}, `],
  'many schemes': ['', 'PrivateToken,'],
  'many parameters': ['PrivateToken ', 'a=b,'],
  spaces: ['PrivateToken a', ' '],
  'a long value': ['PrivateToken token=', 'A'],
  escapes: ['PrivateToken token="', '\\'],
  quotes: ['PrivateToken ', 'a="'],
};

const HEADER_INPUTS = Object.entries(HEADERS).flatMap(([shape, [start, unit]]) => [
  {
    name: `WWW-Authenticate, ${shape}`,
    usual: 2 * KiB,
    limit: MiB,
    prepare(size) {
      const header = text(size, unit, start);
      return () => parseChallenges(header);
    },
  },
  {
    name: `Authorization, ${shape}`,
    usual: 8 * KiB,
    limit: 512 * KiB,
    within: ['token-required', 'wrong-key'],
    beyond: 'token-required',
    async prepare(size) {
      const { site } = await deployment();
      const request = new Request(SITE, { headers: { authorization: `${text(size - 1, unit, start)}A` } });
      return () => outcomeOf(site(request));
    },
  },
]);

const visiting = (name, sizes, act, issuerOptions) => ({
  name,
  ...sizes,
  async prepare(size) {
    const deployed = await deployment(issuerOptions);
    return () => act(deployed, size);
  },
});

const alteringAt = (path, alter) => (response, url) => (url.endsWith(path) ? alter(response) : response);
const withBody = (change) => async (response) =>
  new Response(streamed(change(new Uint8Array(await response.arrayBuffer()))), response);

export const inputs = [
  ...HEADER_INPUTS,
  overlong('token challenge', () => [encodeChallenge(CHALLENGE), decodeChallenge]),
  {
    name: 'origin names',
    usual: 2,
    limit: 64,
    prepare: (size) => () =>
      encodeChallenge({ ...CHALLENGE, originNames: times(size, () => text(253, 'a')) }),
  },
  {
    name: "a host's name",
    usual: 20,
    limit: 253,
    beyond: 'invalid-argument',
    prepare: (size) => () => encodeChallenge({ ...CHALLENGE, issuerName: text(size, 'a') }),
  },
  {
    name: "a challenge's max-age",
    usual: 60,
    limit: 2 ** 31,
    beyond: 'false',
    prepare: (size) => () => {
      const [{ maxAge }] = parseChallenges(`PrivateToken challenge=${encoded}, max-age=${size}`);
      assert.equal(maxAge, Math.min(size, 2 ** 31));
      return maxAge === size;
    },
  },
  {
    name: "an issuer's url",
    usual: 30,
    limit: MiB,
    prepare(size) {
      const url = text(size, 'a', `${ISSUER}/`);
      return () => createClient({ issuers: [{ url, trustDirectory: true }] });
    },
  },
  {
    name: "an issuer's list of keyIds",
    usual: 4,
    limit: 1024,
    prepare(size) {
      const keyIds = times(size, (at) => at.toString(16).padStart(64, '0'));
      return () => createClient({ issuers: [{ url: ISSUER, keyIds }] });
    },
  },
  {
    name: "a client's list of issuers",
    usual: 2,
    limit: 1024,
    prepare: (size) => () =>
      createClient({
        issuers: times(size, (at) => ({ url: `https://${at}.example`, trustDirectory: true })),
      }),
  },
  {
    name: "a client's issuers, each with the most keyIds",
    usual: 2,
    limit: 1024,
    prepare(size) {
      const keyIds = times(1024, (at) => at.toString(16).padStart(64, 'A'));
      return () => createClient({ issuers: times(size, (at) => ({ url: `https://${at}.example`, keyIds })) });
    },
  },
  {
    name: "a client's headers",
    usual: 100,
    limit: MiB,
    prepare(size) {
      const headers = { a: text(size - 1, 'a') };
      return () => createClient({ issuers: [{ url: ISSUER, trustDirectory: true, headers }] });
    },
  },
  {
    name: 'a header of challenges, for a client with the most issuers',
    usual: 2 * KiB,
    limit: MiB,
    within: ['false'],
    prepare(size) {
      const headers = { 'www-authenticate': `${text(size - 1, `PrivateToken challenge=${encoded}, `)}a` };
      const client = createClient({
        issuers: times(1024, (at) => ({ url: `https://${at}.example`, trustDirectory: true })),
        fetch: async () => new Response(null, { status: 401, headers }),
      });
      return async () => (await client(SITE)).ok;
    },
  },
  {
    name: 'expired keys in a schedule',
    usual: 10,
    limit: 10_000,
    async prepare(size) {
      const entry = { key: await IssuerKey.generate(), notAfter: new Date(1) };
      return () => createIssuer({ keys: Array(size).fill(entry), authorize: () => true });
    },
  },
  {
    name: 'keys beside the next',
    usual: 2,
    limit: 128,
    beyond: 'invalid-argument',
    async prepare(size) {
      const beside = await Promise.all(times(size, async () => (await IssuerKey.generate()).publicKey));
      return () => generateNextKey({ beside });
    },
  },
  {
    // The outcome is whether the first challenge's tokens are still in stock.
    name: 'challenges that a client keeps tokens for',
    usual: 1,
    limit: 64,
    beyond: 'false',
    async prepare(size) {
      const { issuer } = await deployment();
      let issuances = 0;
      async function fetch(...given) {
        const request = new Request(...given);
        const { host, pathname } = new URL(request.url);
        if (pathname === '/token-request') issuances++;
        if (request.url.startsWith(ISSUER)) return issuer(request);
        if (request.headers.has('authorization')) return new Response();
        const challenge = Buffer.from(encodeChallenge({ ...CHALLENGE, originNames: [host] })).toString(
          'base64url',
        );
        return new Response(null, {
          status: 401,
          headers: { 'www-authenticate': `PrivateToken challenge=${challenge}` },
        });
      }
      const client = createClient({ issuers: [{ url: ISSUER, trustDirectory: true }], batchSize: 2, fetch });
      for (let site = 0; site < size; site++) await client(`https://${site}.example`);
      return async () => (await client('https://0.example')).ok && issuances === size;
    },
  },
  {
    name: 'keys in a schedule',
    usual: 2,
    limit: 4,
    beyond: 'too-many-keys',
    async prepare(size) {
      const keys = [];
      while (keys.length < size)
        keys.push({ key: await generateNextKey({ beside: keys.map(({ key }) => key.publicKey) }) });
      return () => createIssuer({ keys, authorize: () => true });
    },
  },
  visiting(
    'token in an envelope',
    { usual: 10 * KiB, limit: 256 * KiB, within: ['wrong-key'] },
    ({ site }, size) => {
      const headers = {
        authorization: `PrivateToken length=${size}`,
        'content-type': 'application/vnd.pqveil.token-envelope',
      };
      return outcomeOf(site(post(SITE, streamed(zeros(size), 16), headers)));
    },
  ),
  {
    name: "an issuer's batch",
    usual: 5,
    limit: 100,
    async prepare(size) {
      const { issuer, visit } = await deployment();
      let single;
      await visit({}, async (response, url, sent) => {
        if (url.endsWith('/token-request')) single = Buffer.from(await sent.arrayBuffer());
        return response;
      });
      const length = size * single.length;
      const varint = length < 0x4000 ? [0x40 | (length >> 8), length] : [0x80, 0, length >> 8, length];
      const body = Buffer.concat([Buffer.from(varint), ...Array(size).fill(single)]);
      const headers = { 'content-type': 'application/private-token-generic-batch-request' };
      return () => outcomeOf(issuer(post(`${ISSUER}/token-request`, body, headers)));
    },
  },
  visiting(
    "a client's batchSize",
    { usual: 10, limit: 10_000, largest: 400 },
    ({ visit }, batchSize) => visit({ batchSize }),
    { maxBatch: 10_000 },
  ),
  visiting("a token request's body", { usual: 60, limit: 5808, within: ['malformed'] }, ({ issuer }, size) =>
    outcomeOf(
      issuer(
        post(`${ISSUER}/token-request`, streamed(zeros(size)), {
          'content-type': 'application/private-token-request',
        }),
      ),
    ),
  ),
  visiting('a token response', { usual: 444, limit: 4543, within: ['malformed'] }, ({ visit }, size) =>
    visit(
      {},
      alteringAt(
        '/token-request',
        withBody((bytes) => padded(bytes, size)),
      ),
    ),
  ),
  visiting("an issuer's directory", { usual: 4 * KiB, limit: MiB }, ({ visit }, size) =>
    visit(
      {},
      alteringAt(
        'directory',
        withBody((bytes) => padded(bytes, size).fill(32, bytes.length)),
      ),
    ),
  ),
  visiting(
    "a server's refusal",
    { usual: 100, limit: 4 * KiB, within: ['busy'], beyond: 'busy' },
    ({ visit }, size) =>
      visit(
        {},
        alteringAt('directory', () => new Response(streamed(zeros(size)), { status: 503 })),
      ),
  ),
];
