import assert from 'node:assert/strict';
import { IssuerKey } from 'pqveil/blind';
import { readFixture } from '../support/fixtures.js';
import { BLIND_FIXTURES } from './support/fixtures.js';

export const title = 'Blind credentials';
export const pages = ['formats/blind.md', 'formats/conservative.md'];
export const fixtures = ['blind-', 'issuer-responses'];
export const about = `Each \`blind-\` fixture follows one credential: its \`request\` and \`response\`, its states \`waiting\`, \`unshown\` and \`shown\`,
and its \`token\` for the \`message\` and the \`context\`. Those in \`v1\` have format 1. A name's ending gives the kind of token, if
that is not the key's default. \`blind-public-keys.json\` has the public key of each file in \`v2\` that lacks one.
\`blind-prepared.json\` has prepared showings of \`unshown\` in \`blind-mayo1-fast\`, \`blind-mayo1-fast-privacy-pass\` and
\`blind-format-1-privacy-pass\`, which has only that state and its key.
\`issuer-responses.json\` has digests that pin the issuer's sampler, over requests from \`tests/blind/support/fixtures.js\`.`;

export const made = {
  async 'blind-public-keys'() {
    const bytes = {};
    for (const { name } of BLIND_FIXTURES) {
      const { text } = readFixture(name, 'v2');
      if (text.publicKey) continue;
      const { publicKey } = await IssuerKey.fromText(text.secretKey);
      assert.equal(publicKey.keyId, text.keyId);
      bytes[name] = publicKey.toBytes();
    }
    return { bytes };
  },
};
