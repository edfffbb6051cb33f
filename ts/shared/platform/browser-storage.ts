/** What the wallet and the browser's share store both need of IndexedDB. */
import { string } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';

type Kind = 'wallet' | 'share';

const MAX_NAME_LENGTH = 256;

/** The full name of a wallet's or a share's database, in a runtime that can keep one. */
export function databaseName(kind: Kind, name: string): string {
  if (string('name', name, MAX_NAME_LENGTH) === '')
    throw new PqveilError('invalid-argument', 'name must not be empty.');
  if (globalThis.indexedDB && globalThis.navigator?.locks) return `pqveil-${kind}/${name}`;
  throw new PqveilError(
    'storage-failed',
    `A ${kind} needs IndexedDB and Web Locks. Open it in a browser, on a page from HTTPS or localhost.`,
  );
}

export function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A failure of IndexedDB or Web Locks, for a database that holds a wallet or a share. */
export function storageError(kind: Kind, cause: unknown): PqveilError {
  if (cause instanceof PqveilError) return cause;
  if ((cause as Error | null)?.name === 'VersionError') {
    const message = `A newer release of pqveil has written this ${kind}. Reload the page, or upgrade.`;
    return new PqveilError('unsupported-version', message, { cause });
  }
  const message = `The browser's storage failed: ${cause}. Check that it is allowed, and has room.`;
  return new PqveilError('storage-failed', message, { cause });
}

let hasAskedToPersist = false;

/** A browser may otherwise evict the site's databases. Some ask the user, so call it after a write. It waits for no answer. */
export function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A worker cannot ask.
  navigator.storage?.persist?.().catch(() => {});
}
