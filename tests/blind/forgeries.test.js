// The shipped WebAssembly and the addon against the plain reference's honest and cheating holders.

import { Credential, IssuerKey, IssuerPublicKey } from 'pqveil/blind';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import { tokenJob } from '../../dist/pool/jobs.js';
import { nativeVerdict } from '../support/native.js';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('blind', ['scheme', 'purpose', 'serial', 'requestId']);

async function verifierOf({ publicKey, purpose }) {
  const key = await IssuerPublicKey.fromBytes(publicKey);
  return purpose === 'privacy-pass' ? privacyPassKey(key) : key;
}

describe.each(casesOf('honest'))("the reference's %s", (_, entry) => {
  const { message, context, token } = entry;

  test('secret key has the same public key', async () => {
    const issuer = await IssuerKey.fromBytes(entry.secretKey);
    expect(issuer.scheme).toBe(entry.scheme);
    expect(issuer.publicKey.toBytes()).toEqual(entry.publicKey);
  });

  test('request has the same id', async () => {
    const publicKey = await IssuerPublicKey.fromBytes(entry.publicKey);
    expect(publicKey.requestId(entry.request)).toBe(entry.requestId);
  });

  // Responses stay valid if the vinegar forgets the key's seed or the target, but can then give the key away.
  test('response is the issuer’s one answer', async () => {
    const issuer = await IssuerKey.fromBytes(entry.secretKey);
    expect(issuer.issue(entry.request)).toEqual(entry.response);
  });

  test('token verifies, with the same serial', async () => {
    const publicKey = await verifierOf(entry);
    expect(publicKey.verify({ token, message, context })).toBe(true);
    expect(publicKey.serial({ token, message, context })).toBe(entry.serial);
    expect(nativeVerdict(tokenJob, { publicKey, token, message, context })).toBe(true);
  });

  test('stored credential shows to the same bytes', async () => {
    const publicKey = await IssuerPublicKey.fromBytes(entry.publicKey);
    const credential = await Credential.fromBytes(entry.credential, { publicKey });
    expect(credential.show({ context })).toEqual(token);
    expect(credential.toBytes()).toEqual(entry.shownCredential);
  });
});

describe('verify() refuses', () => {
  test.each(casesOf('forgery'))('%s', async (_, entry) => {
    const { token, message, context } = entry;
    const key = await verifierOf(entry);
    expect(key.verify({ token, message, context })).toBe(false);
    expect(key.serial({ token, message, context })).toBeUndefined();
    expect(nativeVerdict(tokenJob, { publicKey: key, token, message, context })).toBe(false);
  });
});

describe('trace()', () => {
  const inBothOrders = (key, { message, token, context, otherToken, otherContext }) => {
    const first = { token, context };
    const second = { token: otherToken, context: otherContext };
    return [
      key.trace({ message, showings: [first, second] }),
      key.trace({ message, showings: [second, first] }),
    ];
  };

  test.each(casesOf('traced'))('finds the request behind %s', async (_, entry) => {
    const key = await IssuerPublicKey.fromBytes(entry.publicKey);
    expect(key.requestId(entry.request)).toBe(entry.requestId);
    expect(inBothOrders(key, entry)).toEqual([entry.requestId, entry.requestId]);
  });

  test.each(casesOf('untraced'))('implicates nobody for %s', async (_, entry) => {
    const key = await IssuerPublicKey.fromBytes(entry.publicKey);
    expect(inBothOrders(key, entry)).toEqual([undefined, undefined]);
  });
});
