import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { issued, SCHEMES } from './support/blind.js';

test.each(SCHEMES)('everything stored under %s opens, and shows to the same token', async (scheme) => {
  const { text, bytes } = readFixture(`blind-${scheme}`);
  const { message, context } = text;
  const issuer = await IssuerKey.fromText(text.secretKey);
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  expect((await IssuerKey.fromBytes(bytes.secretKey)).toText()).toBe(text.secretKey);
  expect((await IssuerPublicKey.fromBytes(bytes.publicKey)).keyId).toBe(text.keyId);
  expect(issuer.publicKey.keyId).toBe(text.keyId);
  expect(publicKey.requestId(bytes.request)).toBe(text.requestId);
  expect(publicKey.serial({ token: bytes.token, message, context })).toBe(text.serial);

  const pending = await PendingCredential.fromBytes(bytes.waiting, { publicKey });
  expect(pending.request).toEqual(bytes.request);
  expect(pending.finalize(bytes.response).toBytes()).toEqual(bytes.unshown);
  const unshown = await Credential.fromBytes(bytes.unshown, { publicKey });
  expect(unshown.show({ context })).toEqual(bytes.token);
  expect(unshown.toBytes()).toEqual(bytes.shown);
  const shown = await Credential.fromBytes(bytes.shown, { publicKey });
  await refusal(() => shown.show({ context: 'another' }), 'already-shown');
});

test.each(SCHEMES)('a stored %s key still issues, to holders who agree to tracing', async (scheme) => {
  const { text, bytes } = readFixture(`blind-${scheme}`);
  const issuer = await IssuerKey.fromText(text.secretKey);
  expect(issuer.publicKey).toMatchObject({ format: 1, tracing: true, tokenKind: 'traceable' });
  await refusal(() => issuer.publicKey.request({ message: 'message' }), 'tracing-key', /tracing: true/);
  const { publicKey, message, credential } = await issued({ issuer });
  const token = credential.show();
  expect([token.subarray(0, 3), token.length]).toEqual([bytes.token.subarray(0, 3), bytes.token.length]);
  expect(publicKey.verify({ token, message })).toBe(true);
});

test('a second showing of a stored credential is still traced', async () => {
  const { text, bytes } = readFixture('blind-mayo1-fast');
  const publicKey = await IssuerPublicKey.fromText(text.publicKey);
  const copy = await Credential.fromBytes(bytes.unshown, { publicKey });
  const showings = [{ token: bytes.token, context: text.context }, { token: copy.show() }];
  expect(publicKey.trace({ message: text.message, showings })).toBe(text.requestId);
});

// Release 1 sampled each response afresh, so its stored one is not the one that the key gives today.
test('a stored request can be answered again, but a credential takes only its first response', async () => {
  const { text, bytes } = readFixture('blind-mayo1-fast');
  const issuer = await IssuerKey.fromText(text.secretKey);
  const { publicKey } = issuer;
  const pending = await PendingCredential.fromBytes(bytes.waiting, { publicKey });
  const token = pending.finalize(issuer.issue(bytes.request)).show();
  expect(publicKey.serial({ token, message: text.message })).toBe(text.serial);
  const restored = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
  for (const each of [pending, restored])
    await refusal(() => each.finalize(bytes.response), 'already-finalized');
});
