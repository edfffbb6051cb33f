// What the issuer, the origin and the client each read from the others. Every request stays in this process.
import assert from 'node:assert/strict';
import { IssuerKey } from 'pqveil/blind';
import {
  createClient,
  createIssuer,
  createOrigin,
  decodeChallenge,
  encodeChallenge,
  parseChallenges,
} from 'pqveil/privacy-pass';
import { headerMutator, join, mutateBytes, mutateJson, textMutator } from '../fuzz/mutations.js';
import { answered, assertSame } from '../fuzz/oracles.js';
import { repeatable } from '../fuzz/random.js';

const [ISSUER, SITE] = ['https://issuer.example', 'https://site.example'];
const NAMES = { issuerName: 'issuer.example', originNames: ['site.example'] };
const base64 = (bytes) => Buffer.from(bytes).toString('base64url');
const bytesOf = async (message) => new Uint8Array(await message.clone().arrayBuffer());

const CHALLENGES = [
  encodeChallenge({ tokenType: 1, ...NAMES }),
  encodeChallenge({ tokenType: 0x6b41, issuerName: '[::1]:8443', redemptionContext: new Uint8Array(32) }),
  encodeChallenge({ tokenType: 2, issuerName: 'a.example', originNames: ['b.example', 'c.example:81'] }),
];

/** Now and then this alters a name and mends its length. */
function mutateChallenge(random, sample, samples) {
  if (!random.oneIn(3)) return mutateBytes(random, sample, samples);
  const { issuerName } = decodeChallenge(sample);
  const name = Buffer.from(textMutator(['\ufeff'])(random, issuerName, [issuerName]));
  return join(
    sample.subarray(0, 2),
    [name.length >> 8, name.length],
    name,
    sample.subarray(4 + issuerName.length),
  );
}

function checkChallenge(encoded) {
  const { bytes, ...fields } = decodeChallenge(encoded);
  assertSame(bytes, encoded);
  const [parsed] = parseChallenges(`PrivateToken challenge=${base64(encoded)}`);
  assert.deepEqual(parsed, { ...fields, bytes, tokenKey: undefined, maxAge: undefined });
  // Other people's names may be ones that this refuses to write.
  assertSame(encodeChallenge(fields), encoded);
}

const WORDS = [
  'PrivateToken ',
  ', token=',
  ', length=',
  ', method=',
  ', type=',
  'challenge=',
  'token-key=',
  'HEAD',
];
const mutateHeader = textMutator([...WORDS, '__proto__=', '"', '\\', '=', ', ']);

const mutateSentHeader = headerMutator(mutateHeader);

/** One visit to a site, with each of its requests and responses. */
async function visit({ batchSize = 1, transport } = {}) {
  const key = await IssuerKey.generate();
  const issuer = createIssuer({ keys: [{ key }], authorize: () => true });
  const spentTokens = { claim: () => true };
  const origin = createOrigin({ ...NAMES, keys: [{ publicKey: key.publicKey }], spentTokens });
  const site = origin.protect(async (request) => new Response(await request.arrayBuffer()));
  const route = (request) => (request.url.startsWith(ISSUER) ? issuer : site)(request);
  const browse = (handle) =>
    createClient({
      issuers: [{ url: ISSUER, trustDirectory: true }],
      batchSize,
      transport,
      fetch: (...given) => handle(new Request(...given)),
    })(SITE);
  const log = [];
  await browse(async (request) => {
    const [sent, response] = [await bytesOf(request), await route(request)];
    log.push({ request, sent, answer: await bytesOf(response) });
    return response;
  });
  const [, directory, issuance, redemption] = log;
  return { route, browse, directory, issuance, redemption };
}

const resend = ({ request: { url, method, headers }, sent }, { body = sent, authorization }) =>
  new Request(url, {
    method,
    headers: { ...Object.fromEntries(headers), ...(authorization !== undefined && { authorization }) },
    body: method === 'POST' ? body : undefined,
  });

async function authorization(transport) {
  const { route, redemption } = await visit({ transport });
  const sample = redemption.request.headers.get('authorization');
  const token = Buffer.from(/token="(.*)"/.exec(sample)?.[1] ?? '', 'base64url');
  return {
    samples: [sample],
    mutate: mutateSentHeader,
    async check(header) {
      const isTaken = await answered(route(resend(redemption, { authorization: header })), [200, 401, 413]);
      // The last digit has spare bits, and a quoted one may be escaped.
      if (isTaken)
        assert(header.replaceAll('\\', '').includes(base64(token).slice(0, -1)), 'It took another token.');
      return isTaken;
    },
  };
}

async function envelope() {
  const { route, redemption } = await visit({ transport: 'body' });
  const token = redemption.sent;
  return {
    samples: [token],
    async check(body) {
      const isTaken = await answered(route(resend(redemption, { body })), [200, 401]);
      assert.equal(isTaken, Buffer.from(token).equals(body.subarray(0, token.length)));
      return isTaken;
    },
  };
}

async function tokenRequest(batchSize) {
  const { route, issuance } = await visit({ batchSize });
  return {
    samples: [issuance.sent],
    check: (body) => answered(route(resend(issuance, { body })), [200, 206, 400, 413, 422]),
  };
}

/** A client that is given `alter(response)` for the request to `url` gets in, or has no token. It sends no bad one. */
async function checkClient({ route, browse }, url, alter) {
  const { status } = await browse(async (request) => {
    const response = await route(request);
    if (request.headers.has('authorization')) assert.equal(response.status, 200);
    return request.url === url ? alter(response) : response;
  }).catch((error) => Promise.reject(error.cause instanceof assert.AssertionError ? error.cause : error));
  return status === 200;
}

async function directory() {
  const visited = await visit();
  const { request, answer } = visited.directory;
  const sample = JSON.parse(Buffer.from(answer));
  sample['token-keys'] = [
    { ...sample['token-keys'][0], 'not-before': 1 },
    { 'token-type': 2, 'token-key': 'AA' },
  ];
  return {
    samples: [JSON.stringify(sample)],
    mutate: mutateJson,
    check: (body) => checkClient(visited, request.url, () => new Response(body)),
  };
}

/** A response answers one request, so the client must draw the same randomness again. */
async function tokenResponse(batchSize) {
  const again = repeatable();
  const visited = await again(() => visit({ batchSize }));
  const { request, answer } = visited.issuance;
  return {
    samples: [answer],
    check: (body) => again(() => checkClient(visited, request.url, (real) => new Response(body, real))),
  };
}

/** `responseOf(input)` is a 429. */
const refusal = (samples, mutate, responseOf) => async () => {
  const visited = await visit();
  return {
    samples,
    mutate,
    async check(input) {
      const refuse = () => responseOf(input);
      const error = await checkClient(visited, visited.directory.request.url, refuse).catch((error) => error);
      assert.equal(error.code, 'rate-limited');
      const { retryAfter = 0 } = error;
      assert(Number.isFinite(retryAfter) && retryAfter >= 0, `It says to wait ${retryAfter} seconds.`);
    },
  };
};

export const targets = [
  {
    name: 'token challenge',
    cases: 100,
    prepare: () => ({ samples: CHALLENGES, mutate: mutateChallenge, check: checkChallenge }),
  },
  {
    name: 'WWW-Authenticate',
    cases: 100,
    prepare: () => ({
      samples: CHALLENGES.map(
        (bytes) =>
          `Basic realm="a, \\"b", PrivateToken challenge="${base64(bytes)}", token-key=AAA=, max-age=10`,
      ),
      mutate: mutateHeader,
      check(header) {
        const [first] = parseChallenges(
          `PrivateToken challenge="${base64(CHALLENGES[0])}", Other, ${header}`,
        );
        assert.deepEqual(first?.bytes, CHALLENGES[0], 'It hid a challenge that came before it.');
        const challenges = parseChallenges(header);
        for (const { maxAge = 0 } of challenges) assert(Number.isFinite(maxAge), `Its max-age is ${maxAge}.`);
        return challenges.length > 0;
      },
    }),
  },
  { name: 'Authorization with a token', cases: 10, prepare: () => authorization('header') },
  { name: 'Authorization of an envelope', cases: 10, prepare: () => authorization('body') },
  { name: 'token envelope', cases: 15, prepare: envelope },
  { name: 'token request', cases: 10, prepare: () => tokenRequest(1) },
  { name: 'batch of token requests', cases: 10, prepare: () => tokenRequest(2) },
  { name: 'token response', cases: 0, prepare: () => tokenResponse(1) },
  { name: 'batch of token responses', cases: 3, prepare: () => tokenResponse(2) },
  { name: 'issuer directory', cases: 8, prepare: directory },
  {
    name: "a server's refusal",
    cases: 10,
    prepare: refusal(
      [JSON.stringify({ code: 'rate-limited', message: 'Wait.', retryAfter: 5 })],
      mutateJson,
      (body) => new Response(body, { status: 429 }),
    ),
  },
  {
    name: 'Retry-After',
    cases: 0,
    prepare: refusal(
      ['120', 'Sun, 06 Nov 2094 08:49:37 GMT', 'Sunday, 06-Nov-44 08:49:37 GMT', 'Sun Nov  6 08:49:37 2094'],
      mutateSentHeader,
      (value) => new Response(null, { status: 429, headers: { 'retry-after': value } }),
    ),
  },
];
