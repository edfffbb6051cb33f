/**
 * Which store holds each key's spent tokens: `verifier/KEYID.store` beside the schedule has the store's id. Each file is
 * made once and never replaced, so of two verifiers that start together with different stores, one is refused.
 */
import { accessSync, constants, existsSync, lstatSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkId, isStoreId } from '../database/id.ts';
import { CommandError, reasonOf } from './errors.ts';
import type { IssuingPublicKey, Scheduled } from './issuer-keys.ts';
import { makeFolder, publicFile } from './key-folder.ts';
import { readText } from './read.ts';
import { writeWhole, writing } from './write.ts';

const DATABASE_FILE = 'spent-tokens.sqlite';

/** All that a verifier writes is in here. Whoever may write in `folder` itself can replace the schedule or a key. */
export const verifierFolder = (folder: string) => join(folder, 'verifier');

const recordPath = (folder: string, { keyId }: IssuingPublicKey) =>
  join(verifierFolder(folder), `${keyId}.store`);

/** Release 0.1.0 made the file in `folder` itself. Even a broken link there must not lead to a fresh one. */
export function defaultDatabase(folder: string): string {
  const beside = join(folder, DATABASE_FILE);
  return lstatSync(beside, { throwIfNoEntry: false }) ? beside : join(verifierFolder(folder), DATABASE_FILE);
}

/** A record that belongs to the verifier's user stays. It does no harm once its key has left the schedule. */
export function removeRecord(folder: string, key: IssuingPublicKey): void {
  const path = recordPath(folder, key);
  writing(path, () => {
    try {
      unlinkSync(path);
    } catch (error) {
      if (!['ENOENT', 'EACCES', 'EPERM'].includes(Object(error).code)) throw error;
    }
  });
}

async function readRecord(path: string): Promise<string | undefined> {
  // The file is empty for a moment while another verifier makes it.
  for (let tries = 0; existsSync(path); tries++) {
    const id = (await readText(path)).trim();
    if (isStoreId(id)) return id;
    if (id !== '' || tries === 20)
      throw new CommandError('malformed', `${path} must hold the id of a store of spent tokens. Restore it.`);
    await sleep(50);
  }
  return undefined;
}

/** The store that these keys are bound to, if any is. */
export async function recordedStore(folder: string, keys: Scheduled[]): Promise<string | undefined> {
  const ids = await Promise.all(keys.map(({ publicKey }) => readRecord(recordPath(folder, publicKey))));
  return ids.find((id) => id !== undefined);
}

/** Found out at the start, and not when the next key comes into force. `other` says how to do without the folder. */
export function makeVerifierFolder(folder: string, other = ''): void {
  const path = verifierFolder(folder);
  try {
    makeFolder(path);
    writing(path, () => accessSync(path, constants.W_OK));
  } catch (error) {
    throw new CommandError(
      'write-failed',
      `${reasonOf(error)} Make that folder and give it to this user, who should not be able to write in ${folder} itself.${other}`,
    );
  }
}

/** Returns a function that throws unless all of the keys belong to this store. It records those that have none. */
export function bindKeys(folder: string, id: string, { mayWrite }: { mayWrite: boolean }) {
  const bound = new Set<string>();
  return async (keys: Scheduled[]): Promise<void> => {
    for (const { publicKey } of keys) {
      if (bound.has(publicKey.keyId)) continue;
      const path = recordPath(folder, publicKey);
      try {
        if (mayWrite) writeWhole([publicFile(verifierFolder(folder), path, `${id}\n`)]);
      } catch (error) {
        if (!existsSync(path)) throw error;
      }
      checkId('The database', id, await readRecord(path));
      bound.add(publicKey.keyId);
    }
  };
}
