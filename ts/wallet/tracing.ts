/** Which credentials are safe to have two copies of. */
import type { CredentialRecord } from './records.ts';
import type { KeyInfo, LeftOut } from './types.ts';

/** Whether two different showings of one credential reveal its request. An unknown scheme is taken to. */
function isOneMore(scheme: string): boolean {
  return !/^(shake|rain)-/.test(scheme);
}

/** How a copy could come to make another token than the original, if it could. */
function riskOf({ kind, status }: CredentialRecord): keyof LeftOut | undefined {
  if (status === 'pending') return 'pending';
  // A Privacy Pass credential has only the empty context, so every copy makes the same token.
  return kind === 'blind' && status === 'ready' ? 'unshown' : undefined;
}

export function safeToCopy(
  credentials: CredentialRecord[],
  keys: KeyInfo[],
): { safe: CredentialRecord[]; leftOut: LeftOut } {
  const untraceable = new Set(keys.filter(({ scheme }) => !isOneMore(scheme)).map(({ keyId }) => keyId));
  const safe = [];
  const leftOut = { pending: 0, unshown: 0 };
  for (const record of credentials) {
    const risk = untraceable.has(record.keyId) ? undefined : riskOf(record);
    if (risk) leftOut[risk]++;
    else safe.push(record);
  }
  return { safe, leftOut };
}
