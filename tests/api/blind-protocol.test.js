import { createHash } from 'node:crypto';
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { issued, SCHEMES } from './support/blind.js';
import { hex, refusal, withStuckRandomness } from './support/checks.js';

const TOKEN_LIMITS = {
  'mayo1-fast': 10_640,
  'mayo1-balanced': 8_800,
  'mayo1-short': 7_000,
  'uov-fast': 4_900 - 98,
};

describe.each(SCHEMES)('%s', (scheme) => {
  test('a token verifies for its key, message and context, and for nothing else', async () => {
    const { publicKey, message, credential, pending, response } = await issued({
      scheme,
      message: 'm'.repeat(98),
    });
    const token = credential.show({ context: 'shop' });
    const verifier = await IssuerPublicKey.fromBytes(publicKey.toBytes());
    const stranger = (await IssuerKey.generate({ scheme })).publicKey;

    expect(verifier.verify({ token, message, context: 'shop' })).toBe(true);
    expect(verifier.verify({ token, message, context: 'shoq' })).toBe(false);
    expect(verifier.verify({ token, message })).toBe(false);
    expect(verifier.verify({ token, message: `${message}s`, context: 'hop' })).toBe(false);
    expect(stranger.verify({ token, message, context: 'shop' })).toBe(false);

    expect(verifier.scheme).toBe(scheme);
    expect(token.length).toBeLessThanOrEqual(TOKEN_LIMITS[scheme]);
    expect(pending.request.length + response.length).toBeLessThan(520);
    expect(credential.toBytes().length).toBeLessThan(700);
  });

  test('two showings of one credential give its request', async () => {
    const { publicKey, message, credential, pending } = await issued({ scheme });
    const backup = await Credential.fromBytes(credential.toBytes(), { publicKey });
    const showings = [
      { token: credential.show({ context: 'a' }), context: 'a' },
      { token: backup.show() }, // under the empty context
    ];
    expect(publicKey.trace({ message, showings })).toBe(publicKey.requestId(pending.request));
  });
});

test('the default scheme is mayo1-fast, and a key id is the SHA-256 of the key', async () => {
  const { publicKey, scheme } = await IssuerKey.generate();
  expect(scheme).toBe('mayo1-fast');
  expect(publicKey.keyId).toBe(createHash('sha256').update(publicKey.toBytes()).digest('hex'));
});

test('keys, requests, responses and tokens differ between runs', async () => {
  const first = await issued();
  const second = await issued({ issuer: first.issuer });
  expect((await IssuerKey.generate()).publicKey.keyId).not.toBe(first.publicKey.keyId);
  expect(second.pending.request).not.toEqual(first.pending.request);
  expect(first.issuer.issue(first.pending.request)).not.toEqual(first.response);

  const [a, b] = [first, second].map(({ credential }) => credential.show());
  // Past the header and before the padding, bytes agree only by chance: about 38 of these.
  expect(a.slice(3, 9_800).filter((byte, index) => byte === b[index + 3]).length).toBeLessThan(100);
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
    expect(new Set(keys.map((key) => hex(key.publicKey.toBytes().subarray(3)))).size).toBe(SCHEMES.length);
  });
});

describe('one context, one response', () => {
  test('a repeated showing gives the same bytes, from a copy stored before or after it', async () => {
    const { publicKey, credential } = await issued();
    const before = credential.toBytes();
    const token = credential.show({ context: 'shop' });
    for (const stored of [before, credential.toBytes()]) {
      const restored = await Credential.fromBytes(stored, { publicKey });
      expect(restored.isShown).toBe(stored !== before);
      expect(restored.show({ context: new TextEncoder().encode('shop') })).toEqual(token);
    }
  });

  test('another context is refused by the credential and by everything derived from it', async () => {
    const { publicKey, credential, pending, response } = await issued();
    const twin = pending.finalize(response);
    credential.show({ context: 'shop' });
    const restoredPending = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
    const restored = await Credential.fromBytes(credential.toBytes(), { publicKey });
    for (const each of [
      credential,
      twin,
      pending.finalize(response),
      restoredPending.finalize(response),
      restored,
    ]) {
      await refusal(() => each.show({ context: 'bank' }), 'already-shown');
      await refusal(() => each.show(), 'already-shown');
    }
  });

  test('a second valid response is refused, also after a restart', async () => {
    const { issuer, publicKey, pending, credential } = await issued();
    const stored = credential.toBytes();
    const restored = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
    for (const each of [pending, restored]) {
      await refusal(() => each.finalize(issuer.issue(pending.request)), 'already-finalized');
    }
    expect(credential.toBytes()).toEqual(stored);
  });

  test('a pending credential survives a restart', async () => {
    const issuer = await IssuerKey.generate();
    const { publicKey } = issuer;
    const pending = publicKey.request({ message: 'é' });
    const restored = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
    expect(restored.request).toEqual(pending.request);
    const credential = restored.finalize(issuer.issue(pending.request));
    expect(credential.message).toEqual(Uint8Array.of(0xc3, 0xa9));
    expect(publicKey.verify({ token: credential.show(), message: credential.message, context: '' })).toBe(
      true,
    );
  });
});

test('nothing is traced from one showing, two credentials or an invalid token', async () => {
  const { issuer, publicKey, message, credential } = await issued();
  const backup = await Credential.fromBytes(credential.toBytes(), { publicKey });
  const show = (source, context) => ({ token: source.show({ context }), context });
  const [first, second, other] = [
    show(credential, 'a'),
    show(backup, 'b'),
    show((await issued({ issuer })).credential, 'b'),
  ];

  for (const partner of [first, other, { ...second, context: 'c' }, { token: new Uint8Array(9) }]) {
    expect(publicKey.trace({ message, showings: [first, partner] })).toBeUndefined();
    expect(publicKey.trace({ message, showings: [partner, first] })).toBeUndefined();
  }
  expect(publicKey.trace({ message: 'another', showings: [first, second] })).toBeUndefined();

  const serial = (showing) => publicKey.serial({ ...showing, message });
  expect(serial(first)).toMatch(/^[0-9a-f]{64}$/);
  expect(serial(second)).toBe(serial(first));
  expect(serial(other)).not.toBe(serial(first));
  expect(serial({ ...first, context: 'b' })).toBeUndefined();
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
