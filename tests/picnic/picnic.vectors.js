import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { SigningKey } from 'pqveil/picnic';
import { readFixture } from '../support/fixtures.js';

export const title = 'Picnic';
export const pages = ['formats/picnic.md'];
export const fixtures = ['picnic-'];
export const about = `A fixture has a key, and the SHA-256 of its signature on the \`message\` with an empty randomizer. \`picnic-signatures.json\` has
those signatures for level 1.`;

export const made = {
  async 'picnic-signatures'() {
    const bytes = {};
    for (const scheme of ['picnic-l1-fs', 'picnic-l1-ur']) {
      const { secretKey, message, signatureDigest } = readFixture(scheme).text;
      bytes[scheme] = (await SigningKey.fromText(secretKey)).sign({ message, randomizer: new Uint8Array() });
      assert.equal(createHash('sha256').update(bytes[scheme]).digest('hex'), signatureDigest);
    }
    return { bytes };
  },
};
