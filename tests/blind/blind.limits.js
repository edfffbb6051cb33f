import { Credential, IssuerKey, IssuerPublicKey, PendingCredential } from 'pqveil/blind';
import { keyPairInputs } from '../limits/keys.js';
import { MiB, overlong, overlongProof, shortInput, times } from '../limits/sizes.js';
import { memories } from '../support/memory.js';

const message = 'a message';

async function issuance(scheme, tracing = false) {
  const issuer = await IssuerKey.generate({ scheme, tracing });
  const pending = issuer.publicKey.request({ message, tracing });
  return { issuer, publicKey: issuer.publicKey, pending, response: issuer.issue(pending.request) };
}

/** From the request to the verified token, through the stored credential. */
const blindInput = (name, scheme, terms, tracing = false) =>
  shortInput(`blind ${name}`, async () => {
    const { issuer, publicKey } = await issuance(scheme, tracing);
    return async (bytes) => {
      const { context, ...signed } = { message, ...terms(bytes) };
      const pending = publicKey.request({ ...signed, tracing });
      const stored = pending.finalize(issuer.issue(pending.request, { metadata: signed.metadata })).toBytes();
      const token = (await Credential.fromBytes(stored, { publicKey })).show({ context });
      return publicKey.verify({ token, context, ...signed });
    };
  });

const blindEncoding = (name, choose, shape = overlong) =>
  shape(`blind ${name}`, async () => choose(await issuance()));

const BLIND = [
  blindInput('message', 'mayo1-fast', (message) => ({ message })),
  blindInput('context', 'mayo1-fast', (context) => ({ context })),
  blindInput('context, under a tracing key', 'mayo1-fast', (context) => ({ context }), true),
  blindInput('message with metadata', 'shake-mayo1-fast', (bytes) => ({ message: bytes, metadata: bytes })),
  blindEncoding('request', ({ issuer, pending }) => [pending.request, (bytes) => issuer.issue(bytes)]),
  blindEncoding('response', ({ pending, response }) => [response, (bytes) => pending.finalize(bytes)]),
  blindEncoding(
    'pending credential',
    ({ publicKey, pending }) => [
      pending.toBytes(),
      (bytes) => PendingCredential.fromBytes(bytes, { publicKey }),
    ],
    storedState,
  ),
  blindEncoding(
    'credential',
    ({ publicKey, pending, response }) => [
      pending.finalize(response).toBytes(),
      (bytes) => Credential.fromBytes(bytes, { publicKey }),
    ],
    storedState,
  ),
  blindEncoding(
    'token',
    ({ publicKey, pending, response }) => [
      pending.finalize(response).show(),
      (token) => publicKey.verify({ token, message }),
    ],
    overlongProof,
  ),
];

function storedState(name, prepare) {
  return overlong(name, prepare, { limit: 3 * MiB });
}

const schemeName = {
  name: "a scheme's name",
  usual: 10,
  limit: MiB,
  within: ['unknown-scheme'],
  prepare: (size) => () => IssuerKey.generate({ scheme: 'x'.repeat(size) }),
};

/** Only a few stay expanded, so the module's memory stops growing. */
const keysInUse = {
  name: 'issuer keys in use',
  usual: 4,
  largest: 400,
  async prepare(size) {
    const keys = await Promise.all(times(size, () => IssuerKey.generate()));
    return () => {
      for (const key of keys) key.issue(key.publicKey.request({ message }).request);
      return memories.length > 0 && memories.every(({ buffer }) => buffer.byteLength <= 32 * MiB);
    };
  },
};

export const inputs = [
  ...keyPairInputs('issuer', IssuerKey, IssuerPublicKey),
  schemeName,
  keysInUse,
  ...BLIND,
];
