import { randomBytes } from 'node:crypto';
import { IssuerKey } from 'pqveil/blind';
import { describe, test } from 'vitest';
import { stream } from '../support/transcript.js';
import { dispose, expectNoResidue, expectWipedBy, oilColumn } from '../support/wiping.js';
import { issuerSeed } from './support/issuer-memory.js';

describe('nothing is left of', () => {
  // Every module, and the largest field, whose stack is deepest.
  test.each(['mayo1-fast', 'mayo5-fast', 'shake-mayo1-fast', 'rain-mayo1-fast'])(
    "an issuer's key or a credential under %s",
    async (scheme) => {
      function useUp(issuer) {
        const pending = issuer.publicKey.request({ message: randomBytes(32) });
        const credential = pending.finalize(issuer.issue(pending.request));
        credential.show();
        dispose(issuer, credential);
      }
      // The second key's use overwrites whatever the first one's left, and both public keys stay cached.
      const first = await IssuerKey.generate({ scheme });
      const text = first.toText();
      useUp(first);
      await expectNoResidue(
        async () => useUp(await IssuerKey.fromText(text)),
        async () => useUp(await IssuerKey.generate({ scheme })),
      );
    },
  );
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("an issuer's seed and oil space", async () => {
    const key = await IssuerKey.generate();
    const fields = { header: key.toBytes().subarray(0, 4), seed: issuerSeed(key) };
    const trapdoorSeed = stream('pqveil/1/blind/issuer', fields, 'trapdoor')(24);
    await expectWipedBy(() => key.dispose(), [issuerSeed(key), oilColumn(trapdoorSeed, 10)]);
  });
});
