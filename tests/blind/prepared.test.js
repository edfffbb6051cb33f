import { turboshake128 } from '@noble/hashes/sha3-addons.js';
import { Credential, IssuerKey } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { ownerOf } from '../fuzz/checksums.js';
import { hex, refusal } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { stream } from '../support/transcript.js';
import { issued } from './support/blind.js';
import { seedIn } from './support/drafts.js';
import { PREPARED_FIXTURES, preparable } from './support/fixtures.js';

const issuer = await IssuerKey.generate();

describe.each([
  ['holder-key', ['first', 'second']],
  ['privacy-pass', ['']],
])('a prepared %s showing', async (kind, contexts) => {
  const { publicKey, credential, message, waiting } = await issued({ issuer, kind });
  const stored = credential.toBytes();
  const prepared = credential.prepare();

  test('leaves the credential as it was, and gives any copy the usual tokens', async () => {
    expect([credential.toBytes(), credential.isShown]).toEqual([stored, false]);
    const copy = await Credential.fromBytes(stored, { publicKey });
    for (const context of contexts) {
      const token = copy.show({ context, prepared });
      expect(hex(token)).toBe(hex(credential.show({ context, prepared: undefined })));
      expect(publicKey.verify({ token, message, context })).toBe(true);
    }
  });

  test('is the serial and the proof, encrypted as the formats say', () => {
    const token = credential.show({ prepared });
    const serial = Buffer.from(publicKey.serial({ token, message }), 'hex');
    const content = Buffer.concat([serial, token.subarray(3, 3 + 32 + 10_302)]);
    const secrets = { key: ownerOf(publicKey), kind, seed: seedIn(waiting), message };
    const derive = (field, label) => stream('pqveil/1/blind/holder', { ...secrets, ...field }, label)(32);
    const tag = derive({ prepared: content }, 'tag');
    const masks = [0, 1].map((index) => {
      const parts = [Buffer.from('lockmask'), derive({ tag }, 'mask'), Buffer.of(index, ...Array(7).fill(0))];
      return turboshake128(Buffer.concat(parts), { D: 0x22, dkLen: content.length });
    });
    const masked = content.map((byte, at) => byte ^ masks[(at >> 3) & 1][8 * (at >> 4) + (at & 7)]);
    const start = Buffer.of(2, 30, 1, ...stored.subarray(3, 11));
    expect(hex(prepared)).toBe(hex(Buffer.concat([start, tag, masked])));
  });

  test('is refused if it is damaged, and the credential still shows', async () => {
    for (const at of [11, 42, 43, 75, 107, 5000, prepared.length - 1]) {
      const damaged = prepared.with(at, prepared[at] ^ 1);
      await refusal(() => credential.show({ prepared: damaged }), 'malformed', /damaged.*Leave it out/);
    }
    for (const [wrong, code] of [
      [new Uint8Array(), 'truncated'],
      [prepared.subarray(0, -1), 'truncated'],
      [Uint8Array.of(...prepared, 0), 'malformed'],
      [credential.show({ prepared }), 'wrong-kind'],
      [hex(prepared), 'invalid-argument'],
      [null, 'invalid-argument'],
    ]) {
      await refusal(() => credential.show({ prepared: wrong }), code);
    }
    expect(publicKey.verify({ token: credential.show({ prepared }), message })).toBe(true);
  });

  test('is refused by every other credential', async () => {
    for (const [options, code] of [
      [{ issuer, kind: 'holder-key' }, 'malformed'],
      [{ issuer, kind: 'privacy-pass' }, 'malformed'],
      [{ kind }, 'wrong-key'],
    ]) {
      const other = await issued(options);
      await refusal(() => other.credential.show({ prepared }), code);
    }
  });
});

test('a prepared Privacy Pass showing still takes no context', async () => {
  const { credential } = await issued({ issuer, kind: 'privacy-pass' });
  await refusal(() => credential.show({ context: 'a', prepared: credential.prepare() }), 'invalid-argument');
});

test.each([{ kind: 'traceable' }, { scheme: 'rain-mayo1-fast' }])(
  'a proof that takes its context is never prepared: %o',
  async (options) => {
    const { credential } = await issued(options);
    const prepared = readFixture('blind-prepared').bytes['holder-key'];
    expect(credential.prepare()).toBeUndefined();
    await refusal(() => credential.show({ prepared }), 'malformed', /another credential/);
    expect(credential.isShown).toBe(false);
  },
);

test('a credential that was disposed of prepares nothing', async () => {
  const { credential } = await issued({ issuer });
  credential.dispose();
  await refusal(() => credential.prepare(), 'disposed');
});

test.each(Object.keys(PREPARED_FIXTURES))(
  'the stored showing "%s" is made and read as ever',
  async (name) => {
    const { bytes } = readFixture('blind-prepared');
    const { credential, context } = await preparable(name);
    expect(hex(credential.prepare())).toBe(hex(bytes[name]));
    expect(hex(credential.show({ context, prepared: bytes[name] }))).toBe(hex(credential.show({ context })));
  },
);
