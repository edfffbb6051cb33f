import { Credential, IssuerKey } from 'pqveil/blind';

export async function specimens() {
  const issuer = await IssuerKey.generate();
  const { publicKey } = issuer;
  const pending = publicKey.request({ message: 'text' });
  const stored = pending.finalize(issuer.issue(pending.request)).toBytes();
  return [issuer, publicKey, pending, await Credential.fromBytes(stored, { publicKey })];
}
