/** The schedules of keys that the servers take. */
import { PqveilError } from '../../shared/checks/error.ts';
import {
  followSchedule,
  isInForce,
  type KeyKind,
  type KeyPeriod,
  type Schedule,
} from '../../shared/keys/schedule.ts';
import type { CredentialGlue } from '../module.ts';
import type { SchemaPublicKey } from '../public-key.ts';

/** The public key of credentials or of balances. */
export type NamedKey = SchemaPublicKey<CredentialGlue, string>;

/** An entry in force, with its public key whichever kind it holds. */
export interface Listed<PublicKey extends NamedKey = NamedKey> extends KeyPeriod {
  publicKey: PublicKey;
}

/** The newest first. */
export type InForce<Entry> = () => Promise<[Entry, ...Entry[]]>;

/** Keys that serve together share a name and a schema, since one policy and one table of holders cover them all. */
export function readKeys<Entry extends KeyPeriod, PublicKey extends NamedKey>(
  schedule: Schedule<Entry>,
  kind: KeyKind<Entry>,
  publicKeyOf: (entry: Entry) => PublicKey,
): InForce<Entry & Listed<PublicKey>> {
  const unexpired = followSchedule(schedule, kind, (live) => {
    const identities = live.map(publicKeyOf).map(({ name, schema }) => JSON.stringify([name, schema]));
    if (new Set(identities).size > 1)
      throw new PqveilError('invalid-argument', 'All keys must have the same name and the same schema.');
  });
  return async () => {
    const inForce = (await unexpired()).filter(isInForce);
    const [newest, ...older] = inForce.map((entry) => ({ ...entry, publicKey: publicKeyOf(entry) }));
    if (!newest) throw new PqveilError('unavailable', 'No key is in force. Add the next one.');
    return [newest, ...older];
  };
}
