// Shows a voucher or a ticket. The wallet stores the gate's nonce before anything is sent, so a retry acts once.
import type { ShownToken, TakenCredential, Wallet } from 'pqveil/wallet';
import { type Admitted, GATES, type Gate, gateContext, ISSUERS } from '../../shared/wallet.ts';
import { counted } from '../format.ts';
import type { Wait } from '../forms/panel.ts';
import { Problem, Refusal } from '../forms/problems.ts';
import { pinnedKey } from '../wallet/pins.ts';
import { gates, NAMES } from './gates.ts';

const contextOf = ({ context }: TakenCredential) => new TextDecoder().decode(context);

/** A showing that this gate has not answered, which it may have admitted. */
export async function unconfirmedAt(wallet: Wallet, gate: Gate): Promise<TakenCredential | undefined> {
  const { keyId } = await pinnedKey(wallet, GATES[gate]);
  const isHere = (taken: TakenCredential) => contextOf(taken).startsWith(gateContext(gate, ''));
  return (await wallet.undelivered()).find((taken) => taken.keyId === keyId && isHere(taken));
}

/** The showing to send: an unconfirmed one before any other is taken. */
async function nextShowing(wallet: Wallet, gate: Gate, signal: AbortSignal): Promise<ShownToken | undefined> {
  const left = await unconfirmedAt(wallet, gate);
  if (left) return wallet.recover({ id: left.id });
  const { keyId } = await pinnedKey(wallet, GATES[gate]);
  if (!(await wallet.balance()).some((row) => row.keyId === keyId && row.ready > 0)) return undefined;
  return wallet.show({ issuer: ISSUERS[GATES[gate]], context: await gates.newContext(gate, keyId, signal) });
}

/** Tells the wallet of the gate's verdict. Without one, the showing stays there to be sent again. */
async function deliver(
  wallet: Wallet,
  gate: Gate,
  shown: ShownToken,
  signal: AbortSignal,
): Promise<Admitted> {
  const { id } = shown;
  const refuse = () => wallet.confirm({ id, outcome: 'refused' });
  const admitted = await gates
    .enter(gate, { ...shown, context: contextOf(shown) }, signal)
    .catch(async (error) => {
      const code = error instanceof Refusal && error.code;
      if (code === 'already-spent' || code === 'invalid-token') await refuse();
      // A ticket is tied to its nonce, since a showing under another would name its holder.
      if (code === 'unknown-nonce') await (GATES[gate] === 'ticket' ? refuse() : wallet.putBack({ id }));
      throw error;
    });
  // If the wallet cannot store this, the visitor is in all the same, and a retry gets the same answer.
  await wallet.confirm({ id }).catch(console.error);
  return admitted;
}

/** Goes past any that were spent before. `remark` then says so. */
export async function showAt(wallet: Wallet, gate: Gate, { signal, progress }: Wait) {
  const noun = GATES[gate];
  let remark = '';
  for (let spent = 1; ; spent++) {
    const shown = await nextShowing(wallet, gate, signal);
    if (!shown) throw new Problem(`You have no ${noun} to use here. Get one first.${remark}`);
    try {
      return { ...(await deliver(wallet, gate, shown, signal)), remark };
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'already-spent')) throw error;
      remark = ` The wallet dropped ${counted(spent, noun)} that had been spent before, as happens after an old backup is restored.`;
      progress(`${NAMES[gate]} had taken that ${noun} before. Trying the next…`);
    }
  }
}
