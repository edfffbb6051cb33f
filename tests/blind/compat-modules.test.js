import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { memories } from '../support/memory.js';
import { isOneMore, LAZY_SCHEMES, longestToken, MOST_MEMORY_MIB } from './support/blind-modules.js';

test.each(LAZY_SCHEMES)('everything stored under %s opens, and its token verifies', async (scheme) => {
  const { text, bytes } = readFixture(`blind-${scheme}`);
  const { message, metadata, context } = text;
  const issuer = await IssuerKey.fromText(text.secretKey);
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  expect([issuer.scheme, issuer.publicKey.keyId, publicKey.keyId]).toEqual([scheme, text.keyId, text.keyId]);
  expect(publicKey).toMatchObject({ format: 1, tracing: isOneMore(scheme) });
  expect(publicKey.requestId(bytes.request)).toBe(text.requestId);
  expect(publicKey.serial({ token: bytes.token, message, metadata, context })).toBe(text.serial);

  const pending = await PendingCredential.fromBytes(bytes.waiting, { publicKey });
  expect(pending.request).toEqual(bytes.request);
  expect(pending.finalize(bytes.response).toBytes()).toEqual(bytes.unshown);
  expect((await Credential.fromBytes(bytes.shown, { publicKey })).isShown).toBe(isOneMore(scheme));

  // No other test can afford the slowest schemes.
  expect(bytes.token.length).toBeLessThanOrEqual(longestToken(publicKey));
  expect(Math.max(...memories.map(({ buffer }) => buffer.byteLength))).toBeLessThan(MOST_MEMORY_MIB << 20);
});

// A second, different showing of a one-more credential would identify its holder.
test.each(['mayo3-fast', 'mayo5-fast'])('a stored %s credential shows to the same token', async (scheme) => {
  const { text, bytes } = readFixture(`blind-${scheme}`);
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  const credential = await Credential.fromBytes(bytes.unshown, { publicKey });
  expect(hex(credential.show({ context: text.context }))).toBe(hex(bytes.token));
  expect(credential.toBytes()).toEqual(bytes.shown);
});

// Its seed must still give the opening of the commitment that was signed.
test.each(['shake-mayo1-fast', 'rain-mayo1-fast'])('a stored %s credential still shows', async (scheme) => {
  const { text, bytes } = readFixture(`blind-${scheme}`);
  const { message, metadata } = text;
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  const token = (await Credential.fromBytes(bytes.unshown, { publicKey })).show();
  expect(publicKey.serial({ token, message, metadata })).toBe(text.serial);
});

test.each(['mayo3-fast', 'shake-mayo1-fast', 'rain-mayo1-fast'])(
  'a stored %s key still issues',
  async (scheme) => {
    const { secretKey, message, metadata } = readFixture(`blind-${scheme}`).text;
    const issuer = await IssuerKey.fromText(secretKey);
    const pending = issuer.publicKey.request({ message, metadata, tracing: isOneMore(scheme) });
    const token = pending.finalize(issuer.issue(pending.request, { metadata })).show();
    expect(issuer.publicKey.verify({ token, message, metadata })).toBe(true);
  },
);
