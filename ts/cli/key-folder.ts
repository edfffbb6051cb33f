/**
 * An issuer's folder: `schedule.json`, which is public, and a secret file for each key.
 * Secret files never change, so replacing the schedule commits a rotation in one step.
 */
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IssuerKey, type IssuerPublicKey } from '../blind/index.ts';
import type { ScheduledKey, ScheduledPublicKey } from '../privacy-pass/index.ts';
import { publicAccess, secretAccess } from './access.ts';
import { CommandError, reasonOf } from './errors.ts';
import { readKey } from './key-file.ts';
import { fileOrInside, readText } from './read.ts';
import { parseSchedule } from './schedule.ts';
import { cleaningUp, deferSignals } from './signals.ts';
import { type NewFile, writing } from './write.ts';

const SCHEDULE_FILE = 'schedule.json';

export const schedulePath = (folder: string) => join(folder, SCHEDULE_FILE);

export const secretPath = (folder: string, { keyId }: IssuerPublicKey) => join(folder, `${keyId}.key`);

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

/** The first of these files that exists, or else the folder. */
const modelFor = (folder: string, paths: string[]) => statSync(paths.find(existsSync) ?? folder);

/** A file of the folder that every server can read. It keeps its owner. */
export const publicFile = (folder: string, path: string, data: string): NewFile => ({
  path,
  data,
  access: publicAccess(modelFor(folder, [path])),
});

/** A new key's file, for whoever can read the newest of the `earlier` keys. */
export function secretFile(folder: string, key: IssuerKey, earlier: ScheduledPublicKey[]): NewFile {
  const paths = earlier.map(({ publicKey }) => secretPath(folder, publicKey));
  const access = secretAccess(modelFor(folder, paths));
  return { path: secretPath(folder, key.publicKey), data: `${key.toText()}\n`, isSecret: true, access };
}

export async function readEntries(folder: string): Promise<ScheduledPublicKey[]> {
  const path = schedulePath(folder);
  return parseSchedule(path, await readText(path));
}

export async function withSecret(
  folder: string,
  { publicKey, ...period }: ScheduledPublicKey,
): Promise<ScheduledKey> {
  const path = secretPath(folder, publicKey);
  const key = await readKey(path);
  if (key instanceof IssuerKey && key.publicKey.keyId === publicKey.keyId) return { key, ...period };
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
