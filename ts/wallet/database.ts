/** One wallet's IndexedDB database, and what its tabs share: locks, and news of changes. */

import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted } from '../shared/checks/signal.ts';
import { askToPersist, databaseName, resultOf, storageError } from '../shared/platform/browser-storage.ts';
import { migrateFromVersion1 } from './migration.ts';
import { createStores, SCHEMA_VERSION } from './records.ts';
import { Transaction } from './transaction.ts';

export class Database {
  /** After any tab's `write()`. */
  onChange: (() => void) | undefined;
  /** After this tab's alone. */
  onOwnChange: (() => void) | undefined;
  readonly #db: IDBDatabase;
  readonly #channel: BroadcastChannel;
  readonly #closing = new AbortController();
  readonly closed: AbortSignal = this.#closing.signal;

  private constructor(db: IDBDatabase) {
    this.#db = db;
    this.#channel = new BroadcastChannel(db.name);
    this.#channel.onmessage = () => this.onChange?.();
    // An open connection would block another tab's upgrade or deletion.
    db.onversionchange = db.onclose = () => this.close();
  }

  static async open(name: string): Promise<Database> {
    try {
      const fullName = databaseName('wallet', name);
      const request = indexedDB.open(fullName, SCHEMA_VERSION);
      request.onupgradeneeded = ({ oldVersion }) => {
        if (oldVersion === 0) createStores(request.result);
        else migrateFromVersion1(request.transaction as IDBTransaction);
      };
      return new Database(await resultOf(request));
    } catch (cause) {
      throw storageError('wallet', cause);
    }
  }

  static async delete(name: string): Promise<void> {
    try {
      const fullName = databaseName('wallet', name);
      await resultOf(indexedDB.deleteDatabase(fullName));
    } catch (cause) {
      throw storageError('wallet', cause);
    }
  }

  read<T>(work: (tx: Transaction) => T | Promise<T>): Promise<T> {
    return this.#transact('readonly', work);
  }

  /** Resolves once the changes are on disk. Writes from all tabs run one after another. */
  async write<T>(work: (tx: Transaction) => T | Promise<T>): Promise<T> {
    const result = await this.#transact('readwrite', work);
    askToPersist();
    if (!this.closed.aborted) {
      this.#channel.postMessage(null);
      this.onOwnChange?.();
      this.onChange?.();
    }
    return result;
  }

  /** For proofs and fingerprints: no caller sees the change, and it can be made again. So it tells no tab, and waits for no disk. */
  writeQuietly(work: (tx: Transaction) => void | Promise<void>): Promise<void> {
    return this.#transact('readwrite', work, ['credentials', 'proofs'], 'relaxed');
  }

  async #transact<T>(
    mode: IDBTransactionMode,
    work: (tx: Transaction) => T | Promise<T>,
    stores = [...this.#db.objectStoreNames],
    durability: IDBTransactionDurability = 'strict',
  ): Promise<T> {
    this.closed.throwIfAborted();
    let inner: IDBTransaction | undefined;
    try {
      const tx = this.#db.transaction(stores, mode, { durability });
      inner = tx;
      const committed = new Promise((resolve, reject) => {
        tx.oncomplete = resolve;
        tx.onabort = () => reject(tx.error);
      });
      committed.catch(() => {});
      const result = await work(new Transaction(tx));
      await committed;
      return result;
    } catch (cause) {
      try {
        inner?.abort();
      } catch {
        // It has aborted already.
      }
      throw storageError('wallet', cause);
    }
  }

  /** Runs `work` while no other tab does under this `name`. A page that goes away lets go. */
  async exclusively<T>(name: string, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    checkNotAborted(signal);
    try {
      return await navigator.locks.request(`${this.#db.name}/${name}`, { signal }, work);
    } catch (error) {
      checkNotAborted(signal);
      throw error;
    }
  }

  close(): void {
    this.#db.close();
    this.#channel.close();
    this.#closing.abort(new PqveilError('disposed', 'This wallet has been closed. Open it again.'));
  }
}
