// A database's schema and records as JSON, and back. It uses nothing of the wallet's, so it outlives releases.

interface Dump {
  version: number;
  stores: {
    name: string;
    options: IDBObjectStoreParameters;
    indexes: { name: string; keyPath: string | string[] }[];
    keys: IDBValidKey[];
    records: unknown[];
  }[];
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function dump(name: string): Promise<string> {
  const db = await resultOf(indexedDB.open(name));
  const stores: Dump['stores'] = [];
  for (const name of Array.from(db.objectStoreNames)) {
    const store = db.transaction(name).objectStore(name);
    stores.push({
      name,
      options: { keyPath: store.keyPath, autoIncrement: store.autoIncrement },
      indexes: Array.from(store.indexNames, (name) => ({ name, keyPath: store.index(name).keyPath })),
      keys: await resultOf(store.getAllKeys()),
      records: await resultOf(store.getAll()),
    });
  }
  db.close();
  return JSON.stringify({ version: db.version, stores }, (_, value) => {
    if (typeof value === 'bigint') return { bigint: String(value) };
    return value instanceof Uint8Array ? { base64: btoa(String.fromCharCode(...value)) } : value;
  });
}

export async function load(name: string, json: string): Promise<void> {
  const { version, stores }: Dump = JSON.parse(json, (_, value) => {
    if (typeof value?.bigint === 'string') return BigInt(value.bigint);
    return typeof value?.base64 === 'string'
      ? Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0))
      : value;
  });
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, options, indexes, keys, records } of stores) {
      const store = request.result.createObjectStore(name, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath);
      for (const [at, record] of records.entries()) store.put(record, options.keyPath ? undefined : keys[at]);
    }
  };
  (await resultOf(request)).close();
}
