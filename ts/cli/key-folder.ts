/**
 * An issuer's folder: `schedule.json`, which is public, and a secret file for each key.
 * Secret files never change, so replacing the schedule commits a rotation in one step.
 */
import { constants, existsSync, mkdirSync, rmSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { KeyPeriod } from '../privacy-pass/index.ts';
import { publicAccess, secretAccess } from './access.ts';
import { CommandError, reasonOf } from './errors.ts';
import {
  classesOf,
  type IssuingKey,
  type IssuingPublicKey,
  type Scheduled,
  typeOfKey,
} from './issuer-keys.ts';
import { offerKey } from './key-text.ts';
import { fileOrInside, MAX_TEXT_BYTES, readText } from './read.ts';
import { parseSchedule } from './schedule.ts';
import { cleaningUp, deferSignals } from './signals.ts';
import { type NewFile, writing } from './write.ts';

const SCHEDULE_FILE = 'schedule.json';

export const schedulePath = (folder: string) => join(folder, SCHEDULE_FILE);

export const secretPath = (folder: string, { keyId }: IssuingPublicKey) => join(folder, `${keyId}.key`);

/** A folder stands for its schedule. */
export const fileAt = (path: string) => fileOrInside(path, SCHEDULE_FILE);

/** A new folder is open to all, whatever the umask: each secret in it has a mode of its own. */
export function makeFolder(folder: string): void {
  const umask = process.umask(0o022);
  try {
    writing(folder, () => mkdirSync(folder, { recursive: true }));
  } finally {
    process.umask(umask);
  }
}

/** A file of the folder that every server can read. It keeps its owner. */
export const publicFile = (folder: string, path: string, data: string): NewFile => ({
  path,
  data,
  access: publicAccess(statSync(existsSync(path) ? path : folder)),
});

/** The key in this text, if it is the secret of `publicKey`. */
async function parseSecret(path: string, text: string, publicKey: IssuingPublicKey) {
  const { Secret } = await classesOf(typeOfKey(publicKey));
  const key = await offerKey(path, text, [Secret]);
  return key?.publicKey.keyId === publicKey.keyId ? key : undefined;
}

/** The owner and mode of a key's file. Only the secret in it shows that its owner is the issuer. */
async function statSecret(folder: string, publicKey: IssuingPublicKey): Promise<Stats> {
  const path = secretPath(folder, publicKey);
  // It is opened once, so that the owner and the contents are of one file. A pipe must not make that wait.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch((error: unknown) => {
    const message = `Cannot read ${path}: ${reasonOf(error)}. Run this as the issuer's user, or as root.`;
    throw new CommandError('read-failed', message);
  });
  try {
    const stats = await file.stat();
    const text = stats.isFile() && stats.size <= MAX_TEXT_BYTES ? await file.readFile('utf8') : '';
    if (await parseSecret(path, text, publicKey)) return stats;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
  } finally {
    await file.close();
  }
  throw new CommandError(
    'wrong-key',
    `${path} is not the secret key that its name says, so its owner gets no new one. Restore it, or delete it.`,
  );
}

/** A new key's file, for whoever can read the newest of the `earlier` keys, or else for the folder's owner. */
export async function secretFile(folder: string, key: IssuingKey, earlier: Scheduled[]): Promise<NewFile> {
  const last = earlier.find(({ publicKey }) => existsSync(secretPath(folder, publicKey)));
  const access = secretAccess(last ? await statSecret(folder, last.publicKey) : statSync(folder));
  return { path: secretPath(folder, key.publicKey), data: `${key.toText()}\n`, isSecret: true, access };
}

export async function readEntries(folder: string): Promise<Scheduled[]> {
  const path = schedulePath(folder);
  return parseSchedule(path, await readText(path));
}

/** `Key` is the class of the secret of this entry's public key. */
export async function withSecret<Key extends IssuingKey>(
  folder: string,
  { publicKey, ...period }: Scheduled<Key['publicKey']>,
): Promise<KeyPeriod & { key: Key }> {
  const path = secretPath(folder, publicKey);
  const key = await parseSecret(path, await readText(path), publicKey);
  if (key) return { key: key as Key, ...period };
  throw new CommandError('wrong-key', `${path} is not the secret key that its name says. Restore it.`);
}

/** Of two changes at once, one would be lost, and with it a key that may have been served. */
export async function withLock<T>(folder: string, change: () => Promise<T>): Promise<T> {
  const path = join(folder, 'schedule.lock');
  deferSignals();
  try {
    writeFileSync(path, '', { flag: 'wx' });
  } catch (error) {
    if (Object(error).code === 'EEXIST')
      throw new CommandError('locked', `Another command is changing ${folder}. If none is, delete ${path}.`);
    throw new CommandError('write-failed', `Cannot write in ${folder}: ${reasonOf(error)}.`);
  }
  return cleaningUp(() => rmSync(path, { force: true }), change);
}
