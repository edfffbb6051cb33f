// Members' keys, rings, ring files, tags and both kinds of signature.
import assert from 'node:assert/strict';
import { LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import { keyPair } from '../fuzz/keys.js';
import { mutateText } from '../fuzz/mutations.js';
import { verifier } from '../fuzz/oracles.js';
import { ringForms } from '../fuzz/rings.js';
import { PROFILES } from '../sign/support/sign.js';
import { memberKeys, ringOf } from './support/members.js';

const [scope, message] = ['a poll', 'a message'];

async function signer() {
  const keys = await memberKeys(9);
  return { key: keys[0], ring: await ringOf(keys) };
}

const signatures = (profile) => [
  {
    name: `linkable signature, ${profile}`,
    kind: 'LinkableSignature',
    cases: profile === 'fast' ? 6 : 0,
    async prepare() {
      const { key, ring } = await signer();
      const { signature, tag } = ring.sign({ key, scope, message, profile });
      return verifier([signature], (signature) => ring.verify({ signature, tag, scope, message }));
    },
  },
  {
    name: `unlinkable signature, ${profile}`,
    kind: 'RingSignature',
    cases: profile === 'fast' ? 6 : 0,
    async prepare() {
      const { key, ring } = await signer();
      return verifier([ring.signUnlinkable({ key, message, profile })], (signature) =>
        ring.verifyUnlinkable({ signature, message }),
      );
    },
  },
];

export const targets = [
  ...keyPair('linkable', ['SigningKey', MemberKey], ['VerifyingKey', MemberPublicKey], ['linkable'], {
    make: () => MemberKey.generate(),
  }),
  // The last has a second chunk of 64 members.
  ...ringForms('linkable ring', LinkableRing, () =>
    Promise.all([1, 2, 65].map(async (size) => ringOf(await memberKeys(size)))),
  ),
  ...PROFILES.flatMap(signatures),
  {
    name: 'linkable tag',
    cases: 20,
    async prepare() {
      const { key, ring } = await signer();
      const { signature, tag } = ring.sign({ key, scope, message });
      return {
        samples: [tag],
        mutate: mutateText,
        check(text) {
          let isValid;
          assert.doesNotThrow(() => {
            isValid = ring.verify({ signature, tag: text, scope, message });
          });
          assert.equal(isValid, text === tag, 'A second spelling of a tag would be a second vote.');
          return isValid;
        },
      };
    },
  },
];
