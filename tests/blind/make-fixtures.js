// Adds the blind fixtures that v2 lacks. A fixture that exists is never written again.
import { IssuerKey } from 'pqveil/blind';
import { addFixture, readFixture } from '../support/fixtures.js';
import { issued, keyForKind } from './support/blind.js';
import { metadataFor } from './support/blind-modules.js';
import {
  BLIND_FIXTURES,
  digestOfResponses,
  PREPARED_FIXTURES,
  preparable,
  SAMPLERS,
} from './support/fixtures.js';

for (const { name, scheme, kind } of BLIND_FIXTURES) {
  const tracing = kind === 'traceable';
  const issuer = await IssuerKey.generate({ scheme, tracing });
  const publicKey = keyForKind(issuer.publicKey, kind);
  const signed = { message: 'a stored message', metadata: metadataFor(scheme) };
  const context = kind === 'privacy-pass' ? '' : 'a stored context';
  const pending = publicKey.request({ ...signed, tracing });
  const waiting = pending.toBytes();
  const response = issuer.issue(pending.request, { metadata: signed.metadata });
  const credential = pending.finalize(response);
  const unshown = credential.toBytes();
  const token = credential.show({ context });
  // Other public keys are large, and their ids stand for them.
  const keepsPublicKey = scheme === 'mayo1-fast';
  const text = {
    ...signed,
    context,
    secretKey: issuer.toText(),
    ...(keepsPublicKey && { publicKey: publicKey.toText() }),
    keyId: publicKey.keyId,
    requestId: publicKey.requestId(pending.request),
    serial: publicKey.serial({ token, context, ...signed }),
  };
  const bytes = {
    secretKey: issuer.toBytes(),
    ...(keepsPublicKey && { publicKey: publicKey.toBytes() }),
    waiting,
    request: pending.request,
    response,
    unshown,
    shown: credential.toBytes(),
    token,
  };
  addFixture(name, { text, bytes }, 'v2');
}

const digests = {};
for (const sampler of SAMPLERS) digests[sampler] = await digestOfResponses(sampler);
addFixture('issuer-responses', { text: digests, bytes: {} }, 'v2');

// Under a key of format 1, only a Privacy Pass credential can be prepared.
const { secretKey } = readFixture('blind-mayo1-fast', 'v1').text;
const { credential } = await issued({ issuer: await IssuerKey.fromText(secretKey), kind: 'privacy-pass' });
addFixture(PREPARED_FIXTURES['format 1'], { text: { secretKey }, bytes: { unshown: credential.toBytes() } });

const prepared = {};
for (const name of Object.keys(PREPARED_FIXTURES))
  prepared[name] = (await preparable(name)).credential.prepare();
addFixture('blind-prepared', { text: {}, bytes: prepared });
