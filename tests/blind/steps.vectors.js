// The plain reference supplies the values, since the shipped module shows none of them.
import assert from 'node:assert/strict';
import { turboshake128 } from '@noble/hashes/sha3-addons.js';
import { IssuerKey } from 'pqveil/blind';
import { encodeChallenge, privacyPassKey, TOKEN_TYPES, tokenInput } from 'pqveil/privacy-pass';
import { referenceCases } from '../support/reference-cases.js';
import { transcriptOn } from '../support/transcript.js';

export const title = 'One token, step by step';
export const pages = ['formats/blind.md', 'formats/privacy-pass.md'];
export const about = `A Privacy Pass token under \`mayo1-fast\`, with its values in the order in which they arise, in hexadecimal. The token is
\`message\` and then \`authenticator\`. \`u\` is the rows before the witness enters, \`firstRowsOfV\` is 16 elements, and the
first leaf is leaf 0 of repetition 0. \`transcript\` is every field of T in order, and \`cover\` lists the opened nodes. The
plain reference computes these, and the shipped module makes the same key, request, response and token from the two seeds.`;

const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** Runs `action` with `seed` as its only randomness. */
async function seeded(seed, action) {
  const { getRandomValues } = crypto;
  crypto.getRandomValues = (array) => Object.assign(array, seed);
  try {
    return await action();
  } finally {
    crypto.getRandomValues = getRandomValues;
  }
}

async function checkAgainstPackage(scheme, steps) {
  const issuer = await seeded(steps.issuerSeed, () => IssuerKey.generate({ scheme }));
  const key = privacyPassKey(issuer.publicKey);
  const names = { issuerName: 'issuer.example', originNames: ['site.example'] };
  const challenge = encodeChallenge({ tokenType: TOKEN_TYPES[scheme], ...names });
  const message = await tokenInput({ challenge, nonce: steps.nonce, keyId: key.keyId });
  const pending = await seeded(steps.holderSeed, () => key.request({ message }));
  const { request } = pending;
  const response = issuer.issue(request);
  const authenticator = pending.finalize(response).show();
  const keys = { secretKey: issuer.toBytes(), publicKey: key.toBytes() };
  for (const [name, value] of Object.entries({
    ...keys,
    challenge,
    message,
    request,
    response,
    authenticator,
  }))
    assert.equal(hex(steps[name]), hex(value), name);
  assert.equal(key.serial({ token: authenticator, message }), hex(steps.serial));
}

/** The label and the data of each frame. */
function* framesOf(transcript) {
  for (let rest = Buffer.from(transcript); rest.length > 0; ) {
    const start = 2 + rest[1] + 8;
    const end = start + rest.readUInt32LE(start - 8);
    yield [rest.subarray(2, start - 8).toString(), rest.subarray(start, end)];
    rest = rest.subarray(end);
  }
}

/** The published fields must hash, by another library, to the last challenge of the token that the package made. */
function checkTranscript(protocol, fields, { lastCounter, delta, authenticator }) {
  const digest = transcriptOn(turboshake128, protocol, fields)('hidden leaves')(32);
  const input = Buffer.concat([Buffer.from('grinding'), digest, lastCounter, new Uint8Array(4)]);
  const challenge = turboshake128(input, { D: 0x22, dkLen: 8 + 15 }).subarray(8);
  assert.equal(hex(delta), `${hex(challenge)}00`);
  assert.ok(Buffer.from(authenticator).includes(Buffer.concat([challenge, lastCounter])));
}

export const made = {
  async 'token-steps'() {
    const [[scheme, { kind: _kind, name: _name, ...steps }]] = referenceCases('blind-steps', ['cover'])(
      'steps',
    );
    const [[protocol], ...fields] = framesOf(steps.transcript);
    await checkAgainstPackage(scheme, steps);
    checkTranscript(protocol, fields, steps);
    const inHex = (entries) => Object.fromEntries(entries.map(([name, value]) => [name, hex(value)]));
    const [transcript, cover] = [inHex(fields), JSON.parse(steps.cover)];
    return { text: { scheme, ...inHex(Object.entries(steps)), transcript, cover } };
  },
};
