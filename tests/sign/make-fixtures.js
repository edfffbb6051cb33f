// Adds the fixtures of signing keys, signatures and rings that are missing. None is ever written again.
import { createHash } from 'node:crypto';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { KKW_SCHEMES } from '../kkw/support/kkw.js';
import { MAYO_SCHEMES } from '../mayo/support/mayo.js';
import { PICNIC_SCHEMES } from '../picnic/support/picnic.js';
import { PROFILES, ringOf, signingKeys } from './support/sign.js';
import { addFixture } from '../support/fixtures.js';

const [message, context] = ['a stored message', 'a stored context'];
const byProfile = (sign) =>
  Object.fromEntries(PROFILES.map((profile) => [profile, sign({ message, context, profile })]));

function addKeyFixture(name, key, text, bytes, folder) {
  const { publicKey } = key;
  addFixture(
    name,
    {
      text: { ...text, secretKey: key.toText(), publicKey: publicKey.toText(), keyId: publicKey.keyId },
      bytes: { secretKey: key.toBytes(), publicKey: publicKey.toBytes(), ...bytes },
    },
    folder,
  );
}

const keys = await signingKeys(5);
const [key] = keys;
addKeyFixture(
  'sign-am2',
  key,
  { message, context },
  byProfile((options) => key.sign(options)),
  'v2',
);

const ring = await ringOf(keys);
addFixture(
  'ring-am2',
  {
    text: { message, context, secretKey: key.toText(), file: ring.toText(), id: ring.id },
    bytes: { ring: ring.toBytes(), ...byProfile((options) => ring.sign({ key, ...options })) },
  },
  'v2',
);

for (const scheme of MAYO_SCHEMES) {
  const standard = await mayo.SigningKey.generate({ scheme });
  addKeyFixture(`mayo-${scheme}`, standard, { message }, { signature: standard.sign({ message }) });
}

for (const scheme of PICNIC_SCHEMES) {
  const standard = await picnic.SigningKey.generate({ scheme });
  // Signatures are very long, so the digest of the deterministic one stands for it.
  const signature = standard.sign({ message, randomizer: new Uint8Array() });
  const signatureDigest = createHash('sha256').update(signature).digest('hex');
  addKeyFixture(scheme, standard, { message, signatureDigest });
}

for (const scheme of KKW_SCHEMES) {
  const signer = await kkw.SigningKey.generate({ scheme });
  addKeyFixture(scheme, signer, { message, context }, { signature: signer.sign({ message, context }) });
}
