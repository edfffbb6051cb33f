/**
 * Which holder id each person has. Records cannot be rewritten, so a person has a numbered list of states, of which the
 * last holds. Storing the next number is then an atomic change, even between servers.
 */
import { PqveilError } from '../../shared/checks/error.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import type { Records } from '../records.ts';
import { DAY_MS } from './epoch.ts';
import { digestOf } from './wire.ts';

/** Times are in milliseconds. */
type State = ({ holderId: string } | { newIdFrom: number }) & {
  /** When the last of the person's credentials stops being accepted. */
  validUntil: number;
};

export const NEVER = Number.MAX_SAFE_INTEGER;

export interface Person {
  records: Records;
  /** The name of the issuer's keys, which outlasts each of them. */
  issuer: string;
  person: string;
}

const parse = (value: Uint8Array): State => JSON.parse(new TextDecoder().decode(value));

/** Replaces a person's state by what `change` makes of it. If another server is quicker, `change` sees its state. */
async function update(who: Person, change: (state: State | undefined) => State): Promise<State> {
  const { records, issuer, person } = who;
  const space = toHex(await digestOf('holders', issuer));
  const placeOf = async (index: number) => ({ space, key: await digestOf('holder', person, index) });

  // Doubles the index until one is free, and then halves the gap.
  let [last, free] = [-1, Infinity];
  let state: State | undefined;
  while (last + 1 < free) {
    const index = free === Infinity ? 2 * last + 2 : (last + free) >> 1;
    const value = await records.lookUp(await placeOf(index));
    if (value) [last, state] = [index, parse(value)];
    else free = index;
  }

  for (; ; free++) {
    const next = change(state);
    if (next === state) return next;
    const value = new TextEncoder().encode(JSON.stringify(next));
    const stored = await records.record({ ...(await placeOf(free)), value, expiresAt: undefined });
    if (stored.isNew) return next;
    state = parse(stored.value);
  }
}

/** Notes a credential that is about to be released, or throws `wrong-holder`. The request's proof must be valid. */
export async function admitHolder(who: Person, holderId: string, validUntil: number): Promise<void> {
  await update(who, (state) => {
    if (state && 'holderId' in state) {
      if (state.holderId === holderId)
        return validUntil > state.validUntil ? { holderId, validUntil } : state;
      throw new PqveilError(
        'wrong-holder',
        'This person has credentials under another secret. Restore its backup, or ask the issuer for a reset.',
      );
    }
    if (state && Date.now() < state.newIdFrom) {
      const message = `This person was reset, and gets no credential before ${new Date(state.newIdFrom).toISOString()}.`;
      throw new PqveilError('wrong-holder', message, { retryAfter: (state.newIdFrom - Date.now()) / 1000 });
    }
    return { holderId, validUntil: Math.max(validUntil, state?.validUntil ?? 0) };
  });
}

/** Ends renewals, and gives the time from which a new id is taken. Without `scopeDays` that is now. */
export async function releaseHolder(who: Person, scopeDays: number | undefined): Promise<Date> {
  let newIdFrom = Date.now();
  await update(who, (state) => {
    if (!state) throw new PqveilError('not-found', 'This person has had no credential, and needs no reset.');
    if (scopeDays === undefined) return { newIdFrom, validUntil: state.validUntil };
    if (state.validUntil === NEVER) {
      throw new PqveilError(
        'forbidden',
        'This person has a credential with no date named "expires", so a new secret would be a second identity ' +
          'for good. Pass allowSecondIdentity: true to accept that.',
      );
    }
    newIdFrom = Math.max(Date.now(), state.validUntil + scopeDays * DAY_MS);
    return { newIdFrom, validUntil: state.validUntil };
  });
  return new Date(newIdFrom);
}
