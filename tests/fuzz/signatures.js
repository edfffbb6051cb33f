// Targets for a signature scheme. Each takes a subpath's exports.
import assert from 'node:assert/strict';
import { keyPair } from './keys.js';
import { verifier } from './oracles.js';

const message = 'a message';

export const signingKeys = (name, { SigningKey, VerifyingKey }, schemes, cases) =>
  keyPair(name, ['SigningKey', SigningKey], ['VerifyingKey', VerifyingKey], schemes, {
    cases,
    use: (key) => assert(!key.verify({ message: '', signature: new Uint8Array(464) })),
  });

export const signature = ({ SigningKey }, scheme, { kind, cases = 0, profile } = {}) => ({
  name: `${scheme} signature${profile ? `, ${profile}` : ''}`,
  kind,
  cases,
  async prepare() {
    const key = await SigningKey.generate({ scheme });
    return verifier([key.sign({ message, ...(profile && { profile }) })], (signature) =>
      key.publicKey.verify({ signature, message }),
    );
  },
});
