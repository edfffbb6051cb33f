import { createHash } from 'node:crypto';
import { IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { hex, refusal, withStuckRandomness } from '../support/checks.js';
import {
  HOLDER_KEY_BYTES,
  HOLDER_SIGNATURE_BYTES,
  issued,
  KINDS,
  keyForKind,
  SCHEMES,
} from './support/blind.js';

/** Without a holder's key and signature. */
const TOKEN_LIMITS = {
  'mayo1-fast': 10_400,
  'mayo1-balanced': 8_800,
  'mayo1-short': 7_000,
  'uov-fast': 4_700,
};

describe.each(SCHEMES.flatMap((scheme) => KINDS.map((kind) => [scheme, kind])))('%s, %s', (scheme, kind) => {
  test('a token verifies for its key, message and context, and for nothing else', async () => {
    const { publicKey, message, credential, pending, response } = await issued({
      scheme,
      kind,
      message: 'm'.repeat(98),
    });
    const context = kind === 'privacy-pass' ? '' : 'shop';
    const token = credential.show({ context });
    const verifier = keyForKind(await IssuerPublicKey.fromBytes(publicKey.toBytes()), kind);
    const stranger = keyForKind(
      (await IssuerKey.generate({ scheme, tracing: publicKey.tracing })).publicKey,
      kind,
    );

    expect(verifier.verify({ token, message, context })).toBe(true);
    expect(verifier.verify({ token, message, context: 'shoq' })).toBe(false);
    expect(verifier.verify({ token, message })).toBe(context === '');
    expect(verifier.verify({ token, message: `${message}s`, context: context.slice(1) })).toBe(false);
    expect(stranger.verify({ token, message, context })).toBe(false);

    expect(verifier).toMatchObject({ scheme, tokenKind: kind, sizes: { token: token.length } });
    const ending = kind === 'holder-key' ? HOLDER_KEY_BYTES + HOLDER_SIGNATURE_BYTES : 0;
    expect(token.length).toBeLessThanOrEqual(TOKEN_LIMITS[scheme] + ending);
    expect(pending.request.length + response.length).toBeLessThan(520);
    expect(credential.toBytes().length).toBeLessThan(700);
  });
});

test('the default is mayo1-fast with holder keys, and a key id is the SHA-256 of the key', async () => {
  const { publicKey, scheme } = await IssuerKey.generate();
  expect(scheme).toBe('mayo1-fast');
  expect(publicKey).toMatchObject({ format: 2, tracing: false, tokenKind: 'holder-key' });
  expect(publicKey.keyId).toBe(createHash('sha256').update(publicKey.toBytes()).digest('hex'));
});

test.each(KINDS)('keys, requests, responses and %s tokens differ between runs', async (kind) => {
  const first = await issued({ kind });
  const second = await issued({ issuer: first.issuer, kind });
  expect((await issued({ kind })).publicKey.keyId).not.toBe(first.publicKey.keyId);
  expect(second.pending.request).not.toEqual(first.pending.request);
  expect(second.response).not.toEqual(first.response);

  const [a, b] = [first, second].map(({ credential }) => credential.show());
  // Past the header and before the padding, bytes agree only by chance: about 38 of these.
  expect(a.slice(3, 9_800).filter((byte, index) => byte === b[index + 3]).length).toBeLessThan(100);
  if (kind !== 'holder-key') return;
  const [keyOfA, keyOfB] = [a, b].map((token) => token.subarray(-HOLDER_KEY_BYTES - HOLDER_SIGNATURE_BYTES));
  expect(keyOfA.filter((byte, index) => byte === keyOfB[index]).length).toBeLessThan(40);
});

test('a token holds nothing that the issuer saw', async () => {
  const { pending, response, credential } = await issued();
  const token = Buffer.from(credential.show());
  for (const seen of [pending.request.subarray(3), response.subarray(3)]) {
    for (let at = 0; at + 8 <= seen.length; at++)
      expect(token.includes(seen.subarray(at, at + 8))).toBe(false);
  }
});

test('a stuck random source still gives each message, key and target its own values', async () => {
  const issuer = await IssuerKey.generate();
  const other = await IssuerKey.generate();
  await withStuckRandomness(async () => {
    const runs = [
      await issued({ issuer, message: 'a' }),
      await issued({ issuer, message: 'b' }),
      await issued({ issuer: other, message: 'a' }),
    ];
    const saltsOf = runs.map(({ credential }) => hex(credential.show().subarray(35, 67)));
    expect(new Set(saltsOf).size).toBe(3);
    const keys = await Promise.all(SCHEMES.map((scheme) => IssuerKey.generate({ scheme })));
    expect(new Set(keys.map((key) => hex(key.publicKey.toBytes().subarray(4)))).size).toBe(SCHEMES.length);
  });
});

test('a pending credential survives a restart', async () => {
  const issuer = await IssuerKey.generate();
  const { publicKey } = issuer;
  const pending = publicKey.request({ message: 'é' });
  const restored = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
  expect(restored.request).toEqual(pending.request);
  const credential = restored.finalize(issuer.issue(pending.request));
  expect(credential.message).toEqual(Uint8Array.of(0xc3, 0xa9));
  expect(publicKey.verify({ token: credential.show(), message: credential.message, context: '' })).toBe(true);
});

test('metadata is refused, since a holder could cancel it', async () => {
  const { issuer, publicKey, message, pending, credential } = await issued();
  const metadata = 'expires 2030';
  await refusal(() => publicKey.request({ message, metadata }), 'metadata-unsupported', /metadata/);
  await refusal(() => issuer.issue(pending.request, { metadata }), 'metadata-unsupported', /metadata/);
  await refusal(
    () => publicKey.verify({ token: credential.show(), message, metadata }),
    'metadata-unsupported',
  );
});
