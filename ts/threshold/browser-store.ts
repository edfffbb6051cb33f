import { checkInternal, INTERNAL, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { askToPersist, databaseName, resultOf, storageError } from '../shared/platform/browser-storage.ts';
import type { ShareStore } from './keeper.ts';

/** The name of the one object store, and of its one record. */
const SHARE = 'share';

/** Takes the lock, and gives the way to let it go. A page that goes away lets go too. */
function lock(name: string): Promise<() => Promise<unknown>> {
  return new Promise((resolve, reject) => {
    const held: Promise<unknown> = navigator.locks.request(name, { ifAvailable: true }, (granted) => {
      if (!granted) throw new PqveilError('busy', 'This share is open already. Close the other tab.');
      return new Promise<void>((release) =>
        resolve(() => {
          release();
          return held;
        }),
      );
    });
    held.catch(reject);
  });
}

function openDatabase(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(SHARE);
  return resultOf(request);
}

/** A party's share in IndexedDB, for one tab at a time. */
export class BrowserShareStore implements ShareStore {
  readonly #db: IDBDatabase;
  readonly #unlock: () => Promise<unknown>;
  #isClosed = false;

  /** Private: use `open()`. */
  constructor(guard: typeof INTERNAL, db: unknown, unlock: () => Promise<unknown>) {
    checkInternal(guard, 'BrowserShareStore.open()');
    makeOpaque(this, 'BrowserShareStore');
    this.#db = db as IDBDatabase;
    this.#unlock = unlock;
    // An open connection would block another tab's upgrade or deletion, and a lost one must not keep the lock.
    this.#db.onversionchange = this.#db.onclose = () => void this.close();
  }

  /** Opens the store of this name, or throws `busy` if another tab has it. */
  static async open(options: { name: string }): Promise<BrowserShareStore> {
    const { name } = named('BrowserShareStore.open()', options, ['name']);
    const fullName = databaseName('share', name);
    let unlock: (() => Promise<unknown>) | undefined;
    try {
      unlock = await lock(fullName);
      return new BrowserShareStore(INTERNAL, await openDatabase(fullName), unlock);
    } catch (cause) {
      await unlock?.();
      throw storageError('share', cause);
    }
  }

  /** A copy of the share, or `undefined` if there is none. */
  load(): Promise<Uint8Array | undefined> {
    return this.#transact('readonly', (store) => store.get(SHARE));
  }

  /** Replaces the share, atomically and durably. */
  async save(share: Uint8Array): Promise<void> {
    await this.#transact('readwrite', (store) => store.put(new Uint8Array(share), SHARE));
    askToPersist();
  }

  /** Lets another tab open the store. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#db.close();
    await this.#unlock();
  }

  /** Erases the share, and closes the store. The three parties can then never use this master key again. */
  async destroy(): Promise<void> {
    await this.#transact('readwrite', (store) => store.clear());
    await this.close();
  }

  async #transact<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    if (this.#isClosed) throw new PqveilError('disposed', 'This store has been closed. Open it again.');
    return new Promise<T>((resolve, reject) => {
      const transaction = this.#db.transaction(SHARE, mode, { durability: 'strict' });
      const request = work(transaction.objectStore(SHARE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    }).catch((cause) => Promise.reject(storageError('share', cause)));
  }
}
