// Adds the blind fixtures that v2 lacks. A fixture that exists is never written again.
import { IssuerKey } from 'pqveil/blind';
import { addFixture } from '../support/fixtures.js';
import { keyForKind } from './support/blind.js';
import { metadataFor } from './support/blind-modules.js';
import { BLIND_FIXTURES, digestOfResponses, SAMPLERS } from './support/fixtures.js';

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
