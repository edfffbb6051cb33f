import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { SCHEMES } from '../api/support/blind.js';
import { refusal } from '../api/support/checks.js';
import { readFixture } from './fixtures.js';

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
