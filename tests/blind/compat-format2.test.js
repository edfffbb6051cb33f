import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { memories } from '../support/memory.js';
import { keyForKind } from './support/blind.js';
import { isSlow, longestToken, MOST_MEMORY_MIB } from './support/blind-modules.js';
import { BLIND_FIXTURES, digestOfResponses, SAMPLERS } from './support/fixtures.js';

async function open({ name, kind }) {
  const { text, bytes } = readFixture(name, 'v2');
  const issuer = await IssuerKey.fromText(text.secretKey);
  const publicKey = keyForKind(await IssuerPublicKey.fromBytes(issuer.publicKey.toBytes()), kind);
  return { text, bytes, issuer, publicKey, signed: { message: text.message, metadata: text.metadata } };
}

const fixturesWhere = (isWanted) => BLIND_FIXTURES.filter(isWanted).map((entry) => [entry.name, entry]);

test.each(fixturesWhere(() => true))('everything in %s opens, and its token verifies', async (_, entry) => {
  const { scheme, kind } = entry;
  const { text, bytes, issuer, publicKey, signed } = await open(entry);
  expect([issuer.toBytes(), issuer.toText()]).toEqual([bytes.secretKey, text.secretKey]);
  const tracing = kind === 'traceable';
  expect(publicKey).toMatchObject({ scheme, keyId: text.keyId, format: 2, tracing, tokenKind: kind });
  expect(publicKey.requestId(bytes.request)).toBe(text.requestId);
  expect(publicKey.serial({ token: bytes.token, context: text.context, ...signed })).toBe(text.serial);

  const pending = await PendingCredential.fromBytes(bytes.waiting, { publicKey });
  expect(pending.request).toEqual(bytes.request);
  expect(pending.finalize(bytes.response).toBytes()).toEqual(bytes.unshown);
  expect((await Credential.fromBytes(bytes.shown, { publicKey })).isShown).toBe(tracing);

  // No other test can afford the slowest schemes.
  if (!isSlow(scheme)) return;
  expect(bytes.token.length).toBeLessThanOrEqual(longestToken(publicKey));
  expect(Math.max(...memories.map(({ buffer }) => buffer.byteLength))).toBeLessThan(MOST_MEMORY_MIB << 20);
});

test.each(fixturesWhere(({ scheme }) => scheme === 'mayo1-fast'))(
  'the public key in %s opens',
  async (name) => {
    const { text, bytes } = readFixture(name, 'v2');
    expect((await IssuerPublicKey.fromText(text.publicKey)).toBytes()).toEqual(bytes.publicKey);
    const publicKey = await IssuerPublicKey.fromBytes(bytes.publicKey);
    expect([publicKey.keyId, publicKey.toText()]).toEqual([text.keyId, text.publicKey]);
  },
);

// A second, different proof from a one-more credential would identify its holder.
test.each(fixturesWhere(({ scheme, kind }) => kind !== 'conservative' && !isSlow(scheme)))(
  'the request in %s gets the same response, and the credential shows to the same token',
  async (_, entry) => {
    const { text, bytes, issuer, publicKey } = await open(entry);
    expect(issuer.issue(bytes.request)).toEqual(bytes.response);
    const credential = await Credential.fromBytes(bytes.unshown, { publicKey });
    expect(hex(credential.show({ context: text.context }))).toBe(hex(bytes.token));
    expect(credential.toBytes()).toEqual(bytes.shown);
  },
);

// Its seed must still give the opening of the commitment that was signed.
test.each(fixturesWhere(({ scheme }) => /^(shake|rain)-mayo1-fast$/.test(scheme)))(
  'the credential in %s still shows',
  async (_, entry) => {
    const { text, bytes, publicKey, signed } = await open(entry);
    const token = (await Credential.fromBytes(bytes.unshown, { publicKey })).show();
    expect(publicKey.serial({ token, ...signed })).toBe(text.serial);
  },
);

// Two samplers that read the same coins differently give the key away. If this fails, the coins need a new label.
test.each(SAMPLERS)('the key of %s answers fixed requests as it always has', async (sampler) => {
  expect(await digestOfResponses(sampler)).toBe(readFixture('issuer-responses', 'v2').text[sampler]);
});
