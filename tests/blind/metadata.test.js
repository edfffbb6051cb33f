import { Credential, IssuerKey, PendingCredential } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { issuedUnder, LAZY_SCHEMES, metadataFor } from './support/blind-modules.js';

const scheme = 'shake-mayo1-fast';
const utf8 = (text) => new TextEncoder().encode(text);

test('a token verifies under its metadata alone, as a string or as bytes', async () => {
  const { publicKey, signed, credential } = await issuedUnder(scheme);
  const { message, metadata } = signed;
  const token = credential.show();
  expect(publicKey.verify({ token, message, metadata: utf8(metadata) })).toBe(true);
  for (const other of [undefined, 'expires 2031', `${metadata}\0`]) {
    expect(publicKey.verify({ token, message, metadata: other })).toBe(false);
  }
  expect(publicKey.verify({ token, message: metadata, metadata: message })).toBe(false);
  expect(publicKey.verify({ token, message: message + metadata[0], metadata: metadata.slice(1) })).toBe(
    false,
  );
});

test('the holder refuses a response made for other metadata, and still takes the right one', async () => {
  const issuer = await IssuerKey.generate({ scheme });
  const signed = { message: 'message', metadata: 'one coin' };
  const pending = issuer.publicKey.request(signed);
  for (const metadata of [undefined, 'ten coins']) {
    const response = issuer.issue(pending.request, { metadata });
    await refusal(() => pending.finalize(response), 'invalid-response', /metadata/);
  }
  const token = pending.finalize(issuer.issue(pending.request, { metadata: 'one coin' })).show();
  expect(issuer.publicKey.verify({ token, ...signed })).toBe(true);
});

test('an issuer cannot mark a holder who asked for no metadata', async () => {
  const issuer = await IssuerKey.generate({ scheme });
  const pending = issuer.publicKey.request({ message: 'message' });
  await refusal(
    () => pending.finalize(issuer.issue(pending.request, { metadata: 'mark' })),
    'invalid-response',
  );
  expect(pending.finalize(issuer.issue(pending.request, { metadata: '' })).metadata).toHaveLength(0);
});

test('stored states keep their metadata, and hand out copies of it', async () => {
  const { publicKey, signed, waiting, response } = await issuedUnder(scheme);
  const pending = await PendingCredential.fromBytes(waiting, { publicKey });
  const credential = await Credential.fromBytes(pending.finalize(response).toBytes(), { publicKey });
  for (const state of [pending, credential]) {
    state.metadata.fill(0);
    expect(state.metadata).toEqual(utf8(signed.metadata));
  }
  expect(publicKey.verify({ token: credential.show(), ...signed })).toBe(true);
});

test.each(['mayo1-fast', 'mayo3-fast', 'rain-mayo1-fast'])(
  '%s refuses metadata in every call, and names the schemes that bind it',
  async (unable) => {
    const issuer = await IssuerKey.generate({ scheme: unable });
    const { publicKey } = issuer;
    const signed = { message: 'message', metadata: 'expires 2030' };
    const { request } = publicKey.request({ ...signed, metadata: '' });
    const token = new Uint8Array(publicKey.sizes.token);
    for (const call of [
      () => publicKey.request(signed),
      () => issuer.issue(request, { metadata: signed.metadata }),
      () => publicKey.verify({ token, ...signed }),
      () => publicKey.serial({ token, ...signed }),
    ]) {
      const message = await refusal(call, 'metadata-unsupported');
      expect(message.match(/[\w-]+-(fast|short)/g)).toEqual([unable, ...LAZY_SCHEMES.filter(metadataFor)]);
    }
  },
);
