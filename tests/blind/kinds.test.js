// No token, request or state of one kind or format passes for another.
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import { hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { HOLDER_KEY_BYTES, HOLDER_SIGNATURE_BYTES, issued } from './support/blind.js';

const ENDING_BYTES = HOLDER_KEY_BYTES + HOLDER_SIGNATURE_BYTES;

describe.each([
  ['holder-key', false],
  ['traceable', true],
])('under a key whose own tokens are %s', async (kind, tracing) => {
  const issuer = await IssuerKey.generate({ tracing });
  // The same randomness and message, so that only the kind sets them apart.
  const [own, pass] = await withStuckRandomness(async () => [
    await issued({ issuer }),
    await issued({ issuer, kind: 'privacy-pass' }),
  ]);
  const { message } = own;
  const [ownToken, passToken] = [own.credential.show(), pass.credential.show()];

  test('the Privacy Pass form has the same id and bytes, and needs no consent', () => {
    expect([own.publicKey.tokenKind, pass.publicKey.tokenKind]).toEqual([kind, 'privacy-pass']);
    expect(pass.publicKey).toMatchObject({ keyId: own.publicKey.keyId, tracing, format: 2 });
    expect(pass.publicKey.toBytes()).toEqual(own.publicKey.toBytes());
    expect(pass.publicKey.request({ message }).request).toHaveLength(own.publicKey.sizes.request);
  });

  test('the two kinds share no tree', () => {
    expect(hex(pass.pending.request)).not.toBe(hex(own.pending.request));
    expect(
      ownToken.subarray(3, 67).filter((byte, index) => byte === passToken[3 + index]).length,
    ).toBeLessThan(8);
  });

  test("each verifier takes its own kind alone, also with a holder's key and signature cut off or added", () => {
    const accepted = (token) => [own, pass].map(({ publicKey }) => publicKey.verify({ token, message }));
    expect(accepted(ownToken)).toEqual([true, false]);
    expect(accepted(passToken)).toEqual([false, true]);
    expect(accepted(ownToken.subarray(0, -ENDING_BYTES))).toEqual([false, false]);
    expect(accepted(Buffer.concat([passToken, ownToken.subarray(-ENDING_BYTES)]))).toEqual([false, false]);
  });

  test('a Privacy Pass credential refuses a context, whichever form of the key it is read under', async () => {
    for (const { publicKey } of [own, pass]) {
      const pending = await PendingCredential.fromBytes(pass.waiting, { publicKey });
      const stored = await Credential.fromBytes(pass.credential.toBytes(), { publicKey });
      for (const credential of [stored, pending.finalize(pass.response)]) {
        await refusal(() => credential.show({ context: 'shop' }), 'invalid-argument', /Privacy Pass/);
        expect(hex(credential.show({ context: '' }))).toBe(hex(passToken));
        expect(credential.isShown).toBe(false);
      }
    }
    expect(pass.publicKey.verify({ token: passToken, message, context: 'shop' })).toBe(false);
  });

  test('any other credential keeps its kind when it is read under the Privacy Pass form', async () => {
    const credential = await Credential.fromBytes(own.credential.toBytes(), { publicKey: pass.publicKey });
    expect(hex(credential.show())).toBe(hex(ownToken));
  });
});

test("a holder-key token's proof is no traceable token, even of the same trapdoor", async () => {
  const { publicKey, message, credential } = await issued();
  const tracing = await IssuerPublicKey.fromBytes(withByte(publicKey.toBytes(), 3, 1));
  const token = credential.show().subarray(0, -ENDING_BYTES);
  expect([token.length, tracing.verify({ token, message })]).toEqual([tracing.sizes.token, false]);
});

const old = await issued({
  issuer: await IssuerKey.fromText(readFixture('blind-mayo1-fast').text.secretKey),
});
const current = await issued({ kind: 'traceable' });

describe('formats', () => {
  test.each([
    [1, old, current],
    [2, current, old],
  ])('a key of format %i refuses whatever was made for the other', async (format, own, other) => {
    const { issuer, publicKey, message } = own;
    const token = other.credential.show();
    expect(publicKey.format).toBe(format);
    for (const key of [publicKey, privacyPassKey(publicKey)]) {
      for (const each of [token, withByte(token, 0, format)])
        expect(key.verify({ token: each, message })).toBe(false);
    }
    for (const call of [
      () => issuer.issue(other.pending.request),
      () => publicKey.requestId(other.pending.request),
      () => own.pending.finalize(other.response),
      () => PendingCredential.fromBytes(other.waiting, { publicKey }),
      () => Credential.fromBytes(other.credential.toBytes(), { publicKey }),
    ]) {
      await refusal(call, 'wrong-key', /another format/);
    }
  });

  test('a key does not load under the other version byte', async () => {
    for (const [Key, first, second] of [
      [IssuerKey, old.issuer, current.issuer],
      [IssuerPublicKey, old.publicKey, current.publicKey],
    ]) {
      await refusal(() => Key.fromBytes(withByte(first.toBytes(), 0, 2)), 'truncated');
      await refusal(() => Key.fromBytes(withByte(second.toBytes(), 0, 1)), 'malformed');
    }
  });

  test('in format 1, a Privacy Pass token is a traceable one under the empty context', async () => {
    const { message } = old;
    const pass = await issued({ issuer: old.issuer, kind: 'privacy-pass' });
    expect(old.publicKey.verify({ token: pass.credential.show(), message })).toBe(true);
    expect(pass.publicKey.verify({ token: old.credential.show(), message })).toBe(true);
    await refusal(() => pass.credential.show({ context: 'shop' }), 'invalid-argument', /Privacy Pass/);
  });
});
