// The wallet's storage. It is IndexedDB because localStorage never says when a write is on disk.

export interface Entry {
  /** The credential's message, in hex. */
  id: string;
  keyId: string;
  createdAt: number;
  /** `shown`: the token may have left, but the site has not confirmed the spend. */
  state: 'pending' | 'ready' | 'shown' | 'spent';
  /** A `PendingCredential` while pending, and a `Credential` after that. */
  bytes: Uint8Array;
  /** The note that the credential was shown for. */
  note?: string;
}

interface Tables {
  entries: Entry;
  /** Public keys in their text form. */
  pins: string;
}

export class Table<Value> {
  readonly #database: IDBDatabase;
  readonly #name: string;

  constructor(database: IDBDatabase, name: keyof Tables) {
    this.#database = database;
    this.#name = name;
  }

  get(key: string): Promise<Value | undefined> {
    return this.#transact('readonly', (table) => table.get(key));
  }

  getAll(): Promise<Value[]> {
    return this.#transact('readonly', (table) => table.getAll());
  }

  async put(key: string, value: Value): Promise<void> {
    await this.#transact('readwrite', (table) => table.put(value, key));
  }

  delete(key: string): Promise<void> {
    return this.#transact('readwrite', (table) => table.delete(key));
  }

  /** Resolves only once the transaction is flushed to disk. */
  #transact<Result>(
    mode: IDBTransactionMode,
    ask: (table: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(this.#name, mode, { durability: 'strict' });
      const request = ask(transaction.objectStore(this.#name));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () =>
        reject(new Error('The browser could not store the wallet.', { cause: transaction.error }));
    });
  }
}

export type Store = { [Name in keyof Tables]: Table<Tables[Name]> };

export function openStore(): Promise<Store> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('pqveil-demo-blind', 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('entries');
      request.result.createObjectStore('pins');
    };
    request.onsuccess = () =>
      resolve({
        entries: new Table(request.result, 'entries'),
        pins: new Table(request.result, 'pins'),
      });
    request.onerror = () => reject(request.error);
  });
}
