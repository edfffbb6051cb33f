/** Which credentials are safe to have two copies of. */

import type { BlindScheme } from '../blind/index.ts';
import { isConservative } from '../shared/modules/scheme-table.ts';
import type { CredentialRecord } from './records.ts';
import type { KeyInfo, LeftOut } from './types.ts';

/** Whether two different proofs of one credential reveal its request. An unknown scheme is taken to. */
export function isOneMore(scheme: BlindScheme): boolean {
  return !isConservative(scheme);
}

/** Whether each context gives another proof. A holder key signs the context, and Privacy Pass has none. */
export function isTraceable({ kind }: Pick<CredentialRecord, 'kind'>, key: KeyInfo): boolean {
  return kind === 'blind' && key.tracing;
}

/** How a copy could come to make another proof than the original, if it could. */
function riskOf(record: CredentialRecord, key: KeyInfo): keyof LeftOut | undefined {
  if (record.status === 'pending') return isOneMore(key.scheme) ? 'pending' : undefined;
  // Once taken, its state refuses every other context.
  return record.status === 'ready' && isTraceable(record, key) ? 'unshown' : undefined;
}

/** `keys` must have each credential's key. Of two with one id, the later counts. */
export function safeToCopy(
  credentials: CredentialRecord[],
  keys: KeyInfo[],
): { safe: CredentialRecord[]; leftOut: LeftOut } {
  const byId = new Map(keys.map((key) => [key.keyId, key]));
  const safe = [];
  const leftOut = { pending: 0, unshown: 0 };
  for (const record of credentials) {
    const risk = riskOf(record, byId.get(record.keyId) as KeyInfo);
    if (risk) leftOut[risk]++;
    else safe.push(record);
  }
  return { safe, leftOut };
}
