import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { expect, test } from 'vitest';
import { PROFILES, SIGN_FIXTURES } from '../sign/support/sign.js';
import { readFixture } from '../support/fixtures.js';

test.each(SIGN_FIXTURES)(
  'a stored %s ring opens, its member signs, and its signature of each profile verifies',
  async (scheme, folder) => {
    const fixture = readFixture(`ring-${scheme}`, folder);
    const { text, bytes } = fixture;
    const ring = await Ring.fromBytes(bytes.ring);
    expect([ring.scheme, ring.id, ring.toText()]).toEqual([scheme, text.id, text.file]);
    expect((await Ring.fromText(text.file)).toBytes()).toEqual(bytes.ring);
    const [key, message] = [await sign.SigningKey.fromText(text.secretKey), text.message];
    expect(ring.has(key.publicKey)).toBe(true);
    expect(ring.verify({ signature: ring.sign({ key, message }), message })).toBe(true);
    for (const profile of PROFILES) {
      const signed = {
        signature: fixture.bytes[profile],
        message: fixture.text.message,
        context: fixture.text.context,
      };
      expect(ring.verify(signed), profile).toBe(true);
    }
  },
);
