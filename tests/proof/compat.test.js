import { PreimageStatement } from 'pqveil/proof';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';

test.each(['shake256', 'rainhash'])(
  '%s gives the stored digest, and its stored proofs verify',
  async (hash) => {
    const { text, bytes } = readFixture(`proof-${hash}`);
    const statement = await PreimageStatement.fromPreimage({ hash, preimage: bytes.preimage });
    expect(statement.digest).toEqual(bytes.digest);
    for (const profile of ['fast', 'short']) {
      expect(statement.verify({ proof: bytes[profile], context: text.context, profile })).toBe(true);
    }
  },
);
