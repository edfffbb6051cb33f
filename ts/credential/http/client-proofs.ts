/** From a challenge to a proof, with the checks that keep a site from tracking a holder. */
import { PqveilError } from '../../shared/checks/error.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import type { Balance, PendingBalance } from '../balance.ts';
import type { BalancePublicKey } from '../balance-public-key.ts';
import type { Credential } from '../credential.ts';
import type { IssuerPublicKey } from '../issuer-public-key.ts';
import { attributesToJson, policyFromJson } from '../json.ts';
import type { Policy } from '../types.ts';
import type { Challenge } from './client-site.ts';
import { isEpochAt } from './epoch.ts';
import { contextOf, encodeFrame, type ProofFields } from './wire.ts';

/** How far a holder's clock may be from a challenge's, with the time that consent takes. */
const CLOCK_TOLERANCE_MS = 600_000;

/** The challenge's policy. A scope of another host would let two sites link a holder, and a free epoch would mark it. */
export function policyOf(options: {
  challenge: Challenge;
  publicKey: IssuerPublicKey | BalancePublicKey;
}): Policy {
  const { challenge, publicKey } = options;
  if (!challenge.keyIds.includes(publicKey.keyId))
    throw new PqveilError('wrong-key', 'The site does not accept this key. Renew the credential.');
  const policy = policyFromJson(publicKey, challenge.policy);
  const { host } = new URL(challenge.origin);
  const { scope = host } = policy.pseudonym ?? policy.rateLimit ?? {};
  if (scope !== host && !scope.startsWith(`${host}/`))
    throw new PqveilError('forbidden', `${host} asks for a scope that is not its own, which could link you.`);
  const epoch = policy.rateLimit?.epoch;
  const clocks = [-CLOCK_TOLERANCE_MS, CLOCK_TOLERANCE_MS].map((offset) => new Date(Date.now() + offset));
  if (epoch !== undefined && !clocks.some((time) => isEpochAt(epoch, time)))
    throw new PqveilError(
      'wrong-epoch',
      "The site's rate limit is not for the present time. Check this device's clock.",
    );
  return policy;
}

function start(
  challenge: Challenge,
  keyId: string,
  kind: Challenge['kind'],
): { fields: ProofFields; context: string } {
  if (challenge.kind !== kind) throw new PqveilError('wrong-kind', `The site asks for a ${challenge.kind}.`);
  const { time, price, requestDigest } = challenge;
  const fields = { keyId, time, price, nonce: toHex(crypto.getRandomValues(new Uint8Array(32))) };
  return { fields, context: contextOf(requestDigest, fields) };
}

/** Under a rate limit, store `counter` as used before the proof leaves. */
export function proveShowing(options: {
  challenge: Challenge;
  credential: Credential;
  publicKey: IssuerPublicKey;
  counter?: number | undefined;
}): Uint8Array {
  const { challenge, credential, publicKey, counter } = options;
  const { fields, context } = start(challenge, publicKey.keyId, 'showing');
  const { token, disclosed, tag } = credential.show({ policy: policyOf(options), context, counter });
  return encodeFrame({ ...fields, disclosed: attributesToJson(publicKey, disclosed), tag }, token);
}

/** Store both beside `balance` before the proof leaves, and keep `balance` until the change has been finalized. */
export function proveSpend(options: {
  challenge: Challenge;
  balance: Balance;
  publicKey: BalancePublicKey;
}): {
  proof: Uint8Array;
  pending: PendingBalance;
} {
  const { challenge, balance, publicKey } = options;
  const { fields, context } = start(challenge, publicKey.keyId, 'spend');
  const pending = balance.spend({ amount: challenge.price, policy: policyOf(options), context });
  return { proof: encodeFrame(fields, pending.request), pending };
}
