// Tracing keys: a holder must agree to one, and a second showing then names it.
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { withChecksum } from '../fuzz/checksums.js';
import { hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { issued, SCHEMES } from './support/blind.js';

const kind = 'traceable';
/** Where a key's bytes say whether it traces. */
const FLAG = 3;

test.each([...SCHEMES, 'mayo3-fast'])(
  'two showings of one %s credential give its request',
  async (scheme) => {
    const { publicKey, message, credential, pending } = await issued({ scheme, kind });
    const backup = await Credential.fromBytes(credential.toBytes(), { publicKey });
    const showings = [
      { token: credential.show({ context: 'a' }), context: 'a' },
      { token: backup.show() }, // under the empty context
    ];
    expect(publicKey.trace({ message, showings })).toBe(publicKey.requestId(pending.request));
  },
);

test('nothing is traced from one showing, two credentials or an invalid token', async () => {
  const { issuer, publicKey, message, credential } = await issued({ kind });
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

describe('one context', () => {
  test('a repeated showing gives the same bytes, from a copy stored before or after it', async () => {
    const { publicKey, credential } = await issued({ kind });
    const before = credential.toBytes();
    const token = credential.show({ context: 'shop' });
    for (const stored of [before, credential.toBytes()]) {
      const restored = await Credential.fromBytes(stored, { publicKey });
      expect(restored.isShown).toBe(stored !== before);
      expect(restored.show({ context: new TextEncoder().encode('shop') })).toEqual(token);
    }
  });

  test('another context is refused by the credential and by everything derived from it', async () => {
    const { publicKey, credential, pending, response } = await issued({ kind });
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
});

describe('consent', () => {
  test('a tracing key is refused without it, however the key was read', async () => {
    const { publicKey } = await IssuerKey.generate({ tracing: true });
    const read = [
      IssuerPublicKey.fromBytes(publicKey.toBytes()),
      IssuerPublicKey.fromText(publicKey.toText()),
    ];
    for (const key of [publicKey, ...(await Promise.all(read))]) {
      expect(key).toMatchObject({ format: 2, tracing: true, tokenKind: kind });
      for (const tracing of [undefined, false]) {
        await refusal(() => key.request({ message: 'message', tracing }), 'tracing-key', /tracing: true/);
      }
    }
  });

  test.each(['true', 'false', 1, 0, null])('%o is neither true nor false', async (tracing) => {
    await refusal(() => IssuerKey.generate({ tracing }), 'invalid-argument', /tracing/);
    const { publicKey } = await IssuerKey.generate({ tracing: true });
    await refusal(() => publicKey.request({ message: 'message', tracing }), 'invalid-argument', /tracing/);
  });
});

// Two keys from one seed.
const [plain, tracer] = await withStuckRandomness(async () => [
  await IssuerKey.generate(),
  await IssuerKey.generate({ tracing: true }),
]);

describe('the flag', () => {
  test('gives one seed two unrelated trapdoors', () => {
    expect(tracer.toBytes().subarray(0, -8)).toEqual(withByte(plain.toBytes(), FLAG, 1).subarray(0, -8));
    const [first, second] = [plain, tracer].map(({ publicKey }) => publicKey.toBytes());
    expect([first[FLAG], second[FLAG]]).toEqual([0, 1]);
    // About 13 bytes agree, the header included.
    expect(first.filter((byte, index) => byte === second[index]).length).toBeLessThan(50);
  });

  test('cannot be changed in a secret key', async () => {
    await refusal(() => IssuerKey.fromBytes(withByte(plain.toBytes(), FLAG, 1)), 'malformed', /damaged/);
    await refusal(() => IssuerKey.fromBytes(withByte(tracer.toBytes(), FLAG, 0)), 'malformed', /damaged/);
  });

  test.each([
    ['set', plain, 1],
    ['cleared', tracer, 0],
  ])('%s in a public key makes it another key', async (_, issuer, value) => {
    const { publicKey, message, credential } = await issued({ issuer });
    const changed = await IssuerPublicKey.fromBytes(withByte(publicKey.toBytes(), FLAG, value));
    expect(changed.keyId).not.toBe(publicKey.keyId);
    expect(changed.verify({ token: credential.show(), message })).toBe(false);
    await refusal(() => issuer.issue(changed.request({ message, tracing: true }).request), 'wrong-key');
    await refusal(() => Credential.fromBytes(credential.toBytes(), { publicKey: changed }), 'wrong-key');
  });

  test('has no other values', async () => {
    for (const value of [2, 3, 128, 255]) {
      await refusal(
        () => IssuerPublicKey.fromBytes(withByte(plain.publicKey.toBytes(), FLAG, value)),
        'malformed',
      );
    }
  });

  test('shows in the text of a key, which cannot say otherwise than its bytes', async () => {
    for (const [Key, untraced, traced] of [
      [IssuerKey, plain, tracer],
      [IssuerPublicKey, plain.publicKey, tracer.publicKey],
    ]) {
      expect([untraced, traced].map((key) => key.toText().split(':')[2])).toEqual([
        'mayo1-fast',
        'mayo1-fast-tracing',
      ]);
      const labelled = (key, label) =>
        withChecksum(key.toText().slice(0, -8).split(':').with(2, label).join(':'));
      expect(hex((await Key.fromText(labelled(traced, 'mayo1-fast-tracing'))).toBytes())).toBe(
        hex(traced.toBytes()),
      );
      await refusal(() => Key.fromText(labelled(traced, 'mayo1-fast')), 'malformed');
      await refusal(() => Key.fromText(labelled(untraced, 'mayo1-fast-tracing')), 'malformed');
    }
  });

  test.each(['shake-mayo1-fast', 'rain-mayo1-fast'])(
    'is refused by %s, which cannot trace',
    async (scheme) => {
      await refusal(() => IssuerKey.generate({ scheme, tracing: true }), 'not-tracing', /one-more/);
      const { publicKey } = await IssuerKey.generate({ scheme });
      expect(publicKey).toMatchObject({ format: 2, tracing: false, tokenKind: 'conservative' });
      await refusal(() => IssuerPublicKey.fromBytes(withByte(publicKey.toBytes(), FLAG, 1)), 'malformed');
    },
  );
});
