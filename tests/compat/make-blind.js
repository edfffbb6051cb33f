// Adds the fixture of each blind scheme that has none. A fixture that exists is never written again.
import { IssuerKey } from 'pqveil/blind';
import { SCHEMES } from '../api/support/blind.js';
import { addFixture } from './fixtures.js';

for (const scheme of SCHEMES) {
  const issuer = await IssuerKey.generate({ scheme });
  const [message, context] = ['a stored message', 'a stored context'];
  const pending = issuer.publicKey.request({ message });
  const waiting = pending.toBytes();
  const response = issuer.issue(pending.request);
  const credential = pending.finalize(response);
  const unshown = credential.toBytes();
  const token = credential.show({ context });
  addFixture(`blind-${scheme}`, {
    text: {
      message,
      context,
      secretKey: issuer.toText(),
      publicKey: issuer.publicKey.toText(),
      keyId: issuer.publicKey.keyId,
      requestId: issuer.publicKey.requestId(pending.request),
      serial: issuer.publicKey.serial({ token, message, context }),
    },
    bytes: {
      secretKey: issuer.toBytes(),
      publicKey: issuer.publicKey.toBytes(),
      waiting,
      request: pending.request,
      response,
      unshown,
      shown: credential.toBytes(),
      token,
    },
  });
}
