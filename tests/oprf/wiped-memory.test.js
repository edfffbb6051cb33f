import { randomBytes } from 'node:crypto';
import { OprfKey, OprfQuery } from 'pqveil/oprf';
import { describe, test } from 'vitest';
import { expectNoResidue } from '../support/wiping.js';
import { connected, exchange } from './support/oprf.js';

describe('nothing is left of', () => {
  test.each(['aes', 'am'])("an OPRF's key, inputs, labels or transfers under %s", (mode) =>
    expectNoResidue(
      async () => {
        const [key, inputs] = [await OprfKey.generate({ mode }), [randomBytes(32)]];
        if (mode === 'am') return exchange(await connected(key), inputs);
        const query = await OprfQuery.create({ mode, inputs });
        query.finalize(key.respond(query.request));
      },
      async () => (await OprfKey.generate({ mode })).evaluate('input'),
    ),
  );
});
