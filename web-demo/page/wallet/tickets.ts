// An honest holder and a cheat, each taking a ticket to the gates.
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import type { KeyInfo, Wallet } from 'pqveil/wallet';
import { GATES, ISSUERS, MESSAGE_BYTES } from '../../shared/wallet.js';
import { confirming } from './delivery.js';
import { gates, issuer } from './server.js';

export interface Admission {
  gate: string;
  serial: string;
}

export async function buyTicket(wallet: Wallet, name: string): Promise<void> {
  await wallet.request({
    issuer: ISSUERS.ticket,
    count: 1,
    send: ({ keyId, requests }) =>
      Promise.all(requests.map((request) => issuer.ticket(keyId, request, name))),
  });
}

/** A ticket that got no answer is tied to its nonce, so it goes again before another is taken. */
export async function useTicket(wallet: Wallet, { keyId }: KeyInfo): Promise<Admission> {
  const [gate] = GATES;
  const left = (await wallet.undelivered()).find((taken) => taken.keyId === keyId);
  const shown = left
    ? await wallet.recover({ id: left.id })
    : await wallet.show({ issuer: ISSUERS.ticket, context: await gates.newContext(gate) });
  const serial = await confirming(
    gates.enter(gate, shown, new TextDecoder().decode(shown.context)),
    (outcome) => wallet.confirm({ id: shown.id, outcome }),
  );
  return { gate, serial };
}

/** The wallet would never show a ticket twice, so the cheat buys its own and copies it. */
export async function useOneTicketTwice({ text, keyId }: KeyInfo, name: string): Promise<Admission[]> {
  const publicKey = await IssuerPublicKey.fromText(text);
  const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
  const pending = publicKey.request({ message });
  const unshown = pending.finalize(await issuer.ticket(keyId, pending.request, name)).toBytes();

  const admissions = [];
  for (const gate of GATES) {
    const context = await gates.newContext(gate);
    const token = (await Credential.fromBytes(unshown, { publicKey })).show({ context });
    admissions.push({ gate, serial: await gates.enter(gate, { keyId, token, message }, context) });
  }
  return admissions;
}
