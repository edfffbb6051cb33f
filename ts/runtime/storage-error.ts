import { PqveilError } from './error.ts';

/** A failure of IndexedDB or Web Locks, for a database that holds a `thing`. */
export function storageError(thing: 'wallet' | 'share', cause: unknown): PqveilError {
  if (cause instanceof PqveilError) return cause;
  if ((cause as Error | null)?.name === 'VersionError') {
    const message = `A newer release of pqveil has written this ${thing}. Reload the page, or upgrade.`;
    return new PqveilError('unsupported-version', message, { cause });
  }
  const message = `The browser's storage failed: ${cause}. Check that it is allowed, and has room.`;
  return new PqveilError('storage-failed', message, { cause });
}
