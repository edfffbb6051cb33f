import * as sign from 'pqveil/sign';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { openKeys } from '../support/key-fixtures.js';
import { PROFILES, SIGN_FIXTURES } from './support/sign.js';

test.each(SIGN_FIXTURES)(
  'a stored %s key opens and signs, and its signature of each profile verifies',
  async (scheme, folder) => {
    const fixture = readFixture(`sign-${scheme}`, folder);
    const publicKey = await openKeys(sign, fixture);
    expect(publicKey.scheme).toBe(scheme);
    for (const profile of PROFILES) {
      const signed = {
        signature: fixture.bytes[profile],
        message: fixture.text.message,
        context: fixture.text.context,
      };
      expect(publicKey.verify(signed), profile).toBe(true);
    }
    const { message, secretKey } = fixture.text;
    const signature = (await sign.SigningKey.fromText(secretKey)).sign({ message });
    expect([signature.length, publicKey.verify({ signature, message })]).toEqual([
      fixture.bytes.fast.length,
      true,
    ]);
  },
);
