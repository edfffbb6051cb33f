import { IssuerKey } from 'pqveil/blind';

/** Whether a freshly issued credential verifies. */
export async function roundTrip(): Promise<boolean> {
  const issuer = await IssuerKey.generate();
  const message = 'a message';
  const context = 'a context';
  const pending = issuer.publicKey.request({ message });
  const token = pending.finalize(issuer.issue(pending.request)).show({ context });
  return issuer.publicKey.verify({ token, message, context });
}
