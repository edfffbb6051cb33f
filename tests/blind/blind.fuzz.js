// Keys, what issuance exchanges, what a holder stores, and tokens.

import assert from 'node:assert/strict';
import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { ownerOf, sealedMutator } from '../fuzz/checksums.js';
import { keyPair } from '../fuzz/keys.js';
import { assertSame, isSame, verifier } from '../fuzz/oracles.js';
import { readFixture } from '../support/fixtures.js';
import { keyForKind } from './support/blind.js';

/** Only release 1 made keys of format 1, so a stored one stands for them. */
const issuerOf = (scheme, variant) =>
  variant === 'format 1'
    ? IssuerKey.fromText(readFixture(`blind-${scheme}`).text.secretKey)
    : IssuerKey.generate({ scheme, tracing: variant === 'traceable' });

async function issuance(scheme, variant) {
  const issuer = await issuerOf(scheme, variant);
  const publicKey = keyForKind(issuer.publicKey, variant);
  const terms = scheme.startsWith('shake') ? { metadata: 'until May' } : {};
  const pending = publicKey.request({ message: 'a message', tracing: publicKey.tracing, ...terms });
  const waiting = pending.toBytes();
  return { issuer, publicKey, terms, pending, waiting, response: issuer.issue(pending.request, terms) };
}

const states = (Class, publicKey, samples) => ({
  samples,
  mutate: sealedMutator(ownerOf(publicKey)),
  check: async (bytes) => assertSame((await Class.fromBytes(bytes, { publicKey })).toBytes(), bytes),
});

const BY_KIND = {
  Request: ({ issuer, publicKey, terms, pending }) => ({
    samples: [pending.request],
    check(request) {
      assert.equal(issuer.issue(request, terms).length, publicKey.sizes.response);
      assert.equal(request.length, publicKey.sizes.request);
    },
  }),
  Response: ({ publicKey, waiting, response }) => ({
    samples: [response],
    async check(bytes) {
      (await PendingCredential.fromBytes(waiting, { publicKey })).finalize(bytes);
      assert(isSame(bytes, response), 'An altered response gave a credential.');
    },
  }),
  PendingCredential({ publicKey, pending, waiting, response }) {
    pending.finalize(response);
    return states(PendingCredential, publicKey, [waiting, pending.toBytes()]);
  },
  Credential({ publicKey, pending, response }) {
    const credential = pending.finalize(response);
    const unshown = credential.toBytes();
    // A showing changes the state of a traceable credential alone.
    if (publicKey.tokenKind === 'traceable') credential.show();
    return states(Credential, publicKey, [unshown, credential.toBytes()]);
  },
  Token: ({ publicKey, terms, pending, response }) =>
    verifier([pending.finalize(response).show()], (token) =>
      publicKey.verify({ token, message: 'a message', ...terms }),
    ),
};

/** A scheme, its cases, and the kind of token or the format if that is not the default. */
const ISSUANCES = [
  ['mayo1-fast', 10],
  ['mayo1-fast', 6, 'traceable'],
  ['mayo1-fast', 6, 'privacy-pass'],
  ['mayo1-fast', 6, 'format 1'],
  ['mayo1-short', 0],
  ['uov-fast', 0],
  ['uov-fast', 0, 'format 1'],
  ['mayo3-fast', 0],
  ['mayo3-fast', 0, 'traceable'],
  ['mayo5-fast', 0],
  ['shake-mayo1-fast', 0],
  ['shake-mayo1-fast', 0, 'format 1'],
  ['rain-mayo1-fast', 0],
];

/** Most changes to a whole token fall in its proof, so what follows that has a target of its own. */
const HOLDER_KEY = {
  name: "mayo1-fast holder's key and signature",
  cases: 20,
  async prepare() {
    const { publicKey, pending, response } = await issuance('mayo1-fast');
    const token = pending.finalize(response).show();
    const proof = token.subarray(0, keyForKind(publicKey, 'privacy-pass').sizes.token);
    return verifier([token.slice(proof.length)], (ending) =>
      publicKey.verify({ token: Buffer.concat([proof, ending]), message: 'a message' }),
    );
  },
};

const preparedShowing = (variant) => ({
  name: `mayo1-fast PreparedShowing, ${variant}`,
  kind: 'PreparedShowing',
  cases: 20,
  async prepare() {
    const { pending, response } = await issuance('mayo1-fast', variant);
    const credential = pending.finalize(response);
    const [sample, token] = [credential.prepare(), credential.show()];
    return {
      samples: [sample],
      check(prepared) {
        assertSame(credential.show({ prepared }), token);
        assert(isSame(prepared, sample), 'An altered prepared showing gave a token.');
      },
    };
  },
});

const issuing = (name, schemes, cases, variant) =>
  keyPair(name, ['IssuerSecretKey', IssuerKey], ['IssuerPublicKey', IssuerPublicKey], schemes, {
    cases,
    make: (scheme) => issuerOf(scheme, variant),
    use: (key) => key.requestId(key.request({ message: '', tracing: true }).request),
  });

export const targets = [
  ...issuing('issuer', ['mayo1-fast'], 10),
  ...issuing('tracing issuer', ['mayo1-fast'], 10, 'traceable'),
  ...issuing('format 1 issuer', ['mayo1-fast'], 10, 'format 1'),
  ...issuing('other format 1 issuer', ['uov-fast', 'mayo3-fast', 'rain-mayo1-fast'], 0, 'format 1'),
  ...issuing('other issuer', ['uov-fast', 'mayo3-fast', 'shake-mayo5-short', 'rain-mayo1-fast'], 0),
  ...ISSUANCES.flatMap(([scheme, cases, variant]) =>
    Object.entries(BY_KIND).map(([kind, prepare]) => ({
      name: `${scheme} ${kind}${variant ? `, ${variant}` : ''}`,
      kind,
      cases,
      prepare: async () => prepare(await issuance(scheme, variant)),
    })),
  ),
  HOLDER_KEY,
  ...['holder-key', 'privacy-pass'].map(preparedShowing),
];
