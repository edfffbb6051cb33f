// Adds a Privacy Pass token and the challenge that it answers. A fixture that exists is never written again.
import { IssuerKey } from 'pqveil/blind';
import { encodeChallenge, TOKEN_TYPES, tokenInput } from 'pqveil/privacy-pass';
import { addFixture } from '../support/fixtures.js';

const key = await IssuerKey.generate();
const { publicKey } = key;
const [issuerName, originName] = ['issuer.example', 'site.example'];
const challenge = encodeChallenge({
  tokenType: TOKEN_TYPES[key.scheme],
  issuerName,
  originNames: [originName],
});
const message = await tokenInput({
  challenge,
  nonce: crypto.getRandomValues(new Uint8Array(32)),
  keyId: publicKey.keyId,
});
const pending = publicKey.request({ message });
const token = Buffer.concat([message, pending.finalize(key.issue(pending.request)).show()]);
addFixture('privacy-pass-token', {
  text: { issuerName, originName, publicKey: publicKey.toText() },
  bytes: { challenge, token },
});
