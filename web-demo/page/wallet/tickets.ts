// Getting a ticket, honestly or to cheat with. `tracing` is the holder's agreement to the issuer's tracing key.
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import type { KeyInfo, Wallet } from 'pqveil/wallet';
import { GATES, ISSUERS, MESSAGE_BYTES } from '../../shared/wallet.js';
import { gates, issuer } from './server.js';
import type { Admission } from './show-at-gate.js';

export async function buyTicket(wallet: Wallet, name: string, tracing: boolean): Promise<void> {
  await wallet.request({
    issuer: ISSUERS.ticket,
    count: 1,
    tracing,
    send: ({ keyId, requests }) =>
      Promise.all(requests.map((request) => issuer.ticket(keyId, request, name))),
  });
}

/** The wallet would never show a ticket twice, so the cheat buys its own and copies it. */
export async function useOneTicketTwice(
  { text, keyId }: KeyInfo,
  name: string,
  tracing: boolean,
): Promise<Admission[]> {
  const publicKey = await IssuerPublicKey.fromText(text);
  const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
  const pending = publicKey.request({ message, tracing });
  const unshown = pending.finalize(await issuer.ticket(keyId, pending.request, name)).toBytes();

  const admissions = [];
  for (const gate of GATES) {
    const context = await gates.newContext(gate);
    const token = (await Credential.fromBytes(unshown, { publicKey })).show({ context });
    admissions.push({ gate, serial: await gates.enter(gate, { keyId, token, message }, context) });
  }
  return admissions;
}
