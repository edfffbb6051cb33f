import { named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { logOutcome } from './history.ts';
import { announce, present } from './presence.ts';
import type { CredentialRecord } from './records.ts';
import type { Services } from './services.ts';
import { isTraceable } from './tracing.ts';
import type { Transaction } from './transaction.ts';
import type { KeyInfo, ShownToken, TakenCredential } from './types.ts';

export type Taken = CredentialRecord & { taken: NonNullable<CredentialRecord['taken']> };

export function describeTaken({ id, kind, issuer, keyId, originNames, taken }: Taken): TakenCredential {
  return { id, kind, issuer, keyId, originNames, context: taken.context, takenAt: taken.at };
}

/** Credentials that were given out and never confirmed. Each stays with the open wallet that took it, until that closes. */
export class Undelivered {
  readonly #services: Services;
  #presence: Promise<string> | undefined;

  constructor(services: Services) {
    this.#services = services;
  }

  /** The name under which this open wallet takes credentials. */
  self(): Promise<string> {
    this.#presence ??= announce(this.#services.db.closed);
    return this.#presence;
  }

  async list(): Promise<TakenCredential[]> {
    const records = await this.#services.db.read((tx) => tx.all('credentials'));
    return (await this.#recoverable(records)).map(describeTaken).sort((a, b) => a.takenAt - b.takenAt);
  }

  async recover(options: { id: string }): Promise<ShownToken> {
    const { db, worker } = this.#services;
    const by = await this.self();
    const record = await this.#reclaim(named('recover()', options, ['id']).id, (tx, found) =>
      tx.put('credentials', { ...found, taken: { ...found.taken, by, retry: undefined } }),
    );
    const key = (await db.read((tx) => tx.get('issuerKeys', record.keyId))) as KeyInfo;
    const { token, message } = await worker.call('blind', 'show', key.text, record, record.taken.context);
    return { ...describeTaken(record), token, message };
  }

  async putBack(options: { id: string }): Promise<void> {
    await this.#reclaim(named('putBack()', options, ['id']).id, async (tx, { taken, ...record }) => {
      if (isTraceable(record, (await tx.get('issuerKeys', record.keyId)) as KeyInfo)) {
        const message = 'This credential is of a tracing key, so it is tied to its context. Use recover().';
        throw new PqveilError('already-shown', message);
      }
      tx.put('credentials', { ...record, status: 'ready' });
      return logOutcome(tx, taken.entry, 'put-back');
    });
  }

  /** Runs `change` on an undelivered credential, which no other tab then has. */
  async #reclaim(id: string, change: (tx: Transaction, record: Taken) => unknown): Promise<Taken> {
    const { db } = this.#services;
    const stored = await db.read((tx) => tx.get('credentials', string('id', id)));
    const [seen] = await this.#recoverable(stored ? [stored] : []);
    return db.write(async (tx) => {
      const record = await tx.get('credentials', id);
      if (!seen || !record?.taken || record.taken.by !== seen.taken.by)
        throw new PqveilError(
          'not-found',
          'That id is not in undelivered(). Another tab may have its token.',
        );
      await change(tx, record as Taken);
      return record as Taken;
    });
  }

  /** A token that another open tab took may be on its way. `records` must be read before this asks who is open. */
  async #recoverable(records: CredentialRecord[]): Promise<Taken[]> {
    const [open, self] = await Promise.all([present(), this.#presence]);
    return records.filter(
      (record): record is Taken => !!record.taken && (record.taken.by === self || !open.has(record.taken.by)),
    );
  }
}
