// An issuer and an origin in this process, and tokens framed without the package's own client.
import { createHash, randomBytes } from 'node:crypto';
import { IssuerKey } from 'pqveil/blind';
import {
  createClient,
  createIssuer,
  createOrigin,
  encodeChallenge,
  generateNextKey,
  privacyPassKey,
  TOKEN_TYPES,
} from 'pqveil/privacy-pass';
import { vi } from 'vitest';

export const ISSUER = 'https://issuer.example';
export const SITE = 'https://site.example';
export const DIRECTORY = `${ISSUER}/.well-known/private-token-issuer-directory`;
export const NAMES = { issuerName: 'issuer.example', originNames: ['site.example'] };

export const mayo = await IssuerKey.generate();
export const uov = await generateNextKey({ beside: [mayo.publicKey], scheme: 'uov-fast' });

export const base64Url = (bytes) =>
  Buffer.from(bytes).toString('base64').replaceAll('+', '-').replaceAll('/', '_');
export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
export const typeBytes = ({ scheme }) => [TOKEN_TYPES[scheme] >> 8, TOKEN_TYPES[scheme] & 255];
export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000);

export function memoryStore() {
  const spent = new Set();
  return { claim: vi.fn(({ keyId, nonce }) => spent.size < spent.add(`${keyId} ${nonce}`).size) };
}

export function mint(key, challenge = {}, { type = typeBytes(key), keyId = key.publicKey.keyId } = {}) {
  const { publicKey } = key;
  const encoded = encodeChallenge({ tokenType: TOKEN_TYPES[key.scheme], ...NAMES, ...challenge });
  const digest = createHash('sha256').update(encoded).digest();
  const message = join(type, randomBytes(32), digest, Buffer.from(keyId, 'hex'));
  const pending = privacyPassKey(publicKey).request({ message });
  return join(message, pending.finalize(key.issue(pending.request)).show());
}

export const bearing = (token) =>
  new Request(SITE, { headers: { authorization: `PrivateToken token="${base64Url(token)}"` } });

/** Answers with what it was given. */
export const echo = async (request) =>
  Response.json({
    method: request.method,
    type: request.headers.get('content-type'),
    body: await request.text(),
  });

/** `state.keys` is both servers' schedule, and can be changed. `sent` has every request of the clients. */
export function deploy(keys, { issuer: issuerOptions, origin: originOptions } = {}) {
  const state = { keys };
  const authorize = vi.fn(() => true);
  const handler = vi.fn(echo);
  const spentTokens = memoryStore();
  const onError = vi.fn();
  const publicKeys = () => state.keys.map(({ key, ...period }) => ({ publicKey: key.publicKey, ...period }));
  const origin = createOrigin({ ...NAMES, keys: publicKeys, spentTokens, onError, ...originOptions });
  const servers = {
    issuer: createIssuer({ keys: () => state.keys, authorize, ...issuerOptions }),
    site: origin.protect(handler),
  };
  const sent = [];
  const fetch = (input, init) => {
    const request = new Request(input, init);
    sent.push(request);
    return (request.url.startsWith(ISSUER) ? servers.issuer : servers.site)(request);
  };
  const client = (options, issuer) =>
    createClient({
      issuers: [{ url: ISSUER, trustDirectory: !issuer?.keyIds, ...issuer }],
      batchSize: 2,
      fetch,
      ...options,
    });
  return { state, authorize, handler, spentTokens, onError, origin, servers, sent, client };
}

/** A response's status and error code. */
export const outcome = async (response) => [response.status, (await response.json()).code];

/** A body without an end, that counts what is read from it. */
export function endless(start = new Uint8Array(1024)) {
  const read = { bytes: 0 };
  const pull = (controller) => {
    const piece = read.bytes === 0 ? start : new Uint8Array(1024);
    read.bytes += piece.length;
    controller.enqueue(piece);
  };
  return { read, body: new ReadableStream({ pull }, { highWaterMark: 0 }), duplex: 'half' };
}
