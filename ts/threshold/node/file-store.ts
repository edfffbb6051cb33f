import { constants, writeFileSync } from 'node:fs';
import { lstat, open, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { checkInternal, INTERNAL, MAX_ENCODING_BYTES, named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { makeOpaque } from '../../shared/checks/opaque.ts';
import type { ShareStore } from '../keeper.ts';
import { checkRuntime } from './tls.ts';

const SQLITE_BUSY = 5;

interface Lock {
  close(): void;
}

/** Locks that are held. Were one collected, it would be let go. */
const held = new Set<Lock>();

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** SQLite is Node's only way to a lock of the operating system, which ends with its process however that ends. */
async function lock(path: string): Promise<Lock> {
  // Closing a file that this process has locked would unlock it. So only a new one is opened, and closed at once.
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (Object(error).code !== 'EEXIST') throw error;
  }
  const { DatabaseSync } = await import('node:sqlite' as string);
  const database = new DatabaseSync(path);
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return database;
  } catch (cause) {
    database.close();
    if (Object(cause).errcode !== SQLITE_BUSY) throw cause;
    throw new PqveilError('busy', `A running party holds ${path}. Stop it first.`, { cause });
  }
}

/** A rename onto a symbolic link would replace the link, and not the file where the operator keeps the share. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(unlessMissing);
  if (real) return real;
  if ((await lstat(path).catch(unlessMissing))?.isSymbolicLink())
    throw new Error('it is a link to a missing file. Restore that file, or pass its own path.');
  return resolve(path);
}

async function flush(path: string): Promise<void> {
  const file = await open(path, constants.O_RDONLY);
  await file.sync().finally(() => file.close());
}

/** A party's share in a file that only its owner can read, for one process at a time. */
export class FileShareStore implements ShareStore {
  readonly #path: string;
  readonly #lock: Lock;
  #queue: Promise<unknown> = Promise.resolve();

  /** Private: use `open()`. */
  constructor(guard: typeof INTERNAL, path: string, lock: Lock) {
    checkInternal(guard, 'FileShareStore.open()');
    makeOpaque(this, 'FileShareStore');
    this.#path = path;
    this.#lock = lock;
    held.add(lock);
  }

  /** The folder must exist. `<path>.lock` and `<path>.new` are the store's too. */
  static async open(options: { path: string }): Promise<FileShareStore> {
    const given = string('path', named('FileShareStore.open()', options, ['path']).path);
    if (given === '') throw new PqveilError('invalid-argument', 'path must not be empty.');
    checkRuntime();
    let store: FileShareStore | undefined;
    try {
      const path = await followLinks(given);
      store = new FileShareStore(INTERNAL, path, await lock(`${path}.lock`));
      await rm(`${path}.new`, { force: true });
      await store.load();
      return store;
    } catch (cause) {
      await store?.close();
      if (cause instanceof PqveilError) throw cause;
      const message = `The share at ${given} cannot be opened: ${(cause as Error).message}`;
      throw new PqveilError('storage-failed', message, { cause });
    }
  }

  /** A copy of the share, or `undefined` if there is none. */
  load(): Promise<Uint8Array | undefined> {
    return this.#inTurn(async () => {
      // After a crash or a failed save, what can be read may not be durable yet, and the party is about to vote for it.
      await flush(this.#path).catch(unlessMissing);
      await flush(dirname(this.#path));
      if (((await stat(this.#path).catch(unlessMissing))?.size ?? 0) > MAX_ENCODING_BYTES)
        throw new PqveilError('too-large', `${this.#path} is past 2 MiB, so it is no share. Check the path.`);
      return readFile(this.#path).catch(unlessMissing);
    });
  }

  /** Replaces the share, atomically and durably. */
  save(share: Uint8Array): Promise<void> {
    return this.#inTurn(async () => {
      const draft = `${this.#path}.new`;
      await rm(draft, { force: true });
      await writeFile(draft, share, { flag: 'wx', mode: 0o600, flush: true });
      await rename(draft, this.#path);
      await flush(dirname(this.#path));
    });
  }

  /** Waits for any save, and lets another process open the store. */
  async close(): Promise<void> {
    const wasOpen = held.delete(this.#lock);
    await this.#queue;
    if (wasOpen) this.#lock.close();
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (!held.has(this.#lock))
      throw new PqveilError('disposed', 'This store has been closed. Open it again.');
    const done = this.#queue.then(work);
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }
}
