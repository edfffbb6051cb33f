// Adds the fixture of each lazily loaded blind scheme that has none. Keys are large, so only their text is kept.
import { issuedUnder, LAZY_SCHEMES } from '../api/support/blind-modules.js';
import { addFixture } from './fixtures.js';

for (const scheme of LAZY_SCHEMES) {
  const context = 'a stored context';
  const { issuer, publicKey, signed, pending, waiting, response, credential } = await issuedUnder(
    scheme,
    'a stored message',
  );
  const unshown = credential.toBytes();
  const token = credential.show({ context });
  addFixture(`blind-${scheme}`, {
    text: {
      ...signed,
      context,
      secretKey: issuer.toText(),
      publicKey: publicKey.toText(),
      keyId: publicKey.keyId,
      requestId: publicKey.requestId(pending.request),
      serial: publicKey.serial({ token, context, ...signed }),
    },
    bytes: { waiting, request: pending.request, response, unshown, shown: credential.toBytes(), token },
  });
}
