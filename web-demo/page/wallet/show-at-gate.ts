import type { KeyInfo, Wallet } from 'pqveil/wallet';
import { confirming } from './delivery.js';
import { gates } from './server.js';

export interface Admission {
  gate: string;
  serial: string;
}

/** A token that got no answer may have arrived, so it goes again before another credential is taken. */
export async function showAtGate(
  wallet: Wallet,
  issuer: string,
  { keyId }: KeyInfo,
  gate: string,
): Promise<Admission> {
  const left = (await wallet.undelivered()).find((taken) => taken.keyId === keyId);
  const shown = left
    ? await wallet.recover({ id: left.id })
    : await wallet.show({ issuer, context: await gates.newContext(gate) });
  const serial = await confirming(
    gates.enter(gate, shown, new TextDecoder().decode(shown.context)),
    (outcome) => wallet.confirm({ id: shown.id, outcome }),
  );
  return { gate, serial };
}
