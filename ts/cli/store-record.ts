/**
 * Which store holds each key's spent tokens: `KEYID.store` beside the schedule has the store's id. Each file is made
 * once and never replaced, so of two verifiers that start together with different stores, one is refused.
 */
import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { IssuerPublicKey } from '../blind/index.ts';
import { checkId, isStoreId } from '../database/id.ts';
import type { ScheduledPublicKey } from '../privacy-pass/index.ts';
import { CommandError, reasonOf } from './errors.ts';
import { publicFile } from './key-folder.ts';
import { readText } from './read.ts';
import { writeFiles } from './write.ts';

export const recordPath = (folder: string, { keyId }: IssuerPublicKey) => join(folder, `${keyId}.store`);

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
export async function recordedStore(folder: string, keys: ScheduledPublicKey[]): Promise<string | undefined> {
  const ids = await Promise.all(keys.map(({ publicKey }) => readRecord(recordPath(folder, publicKey))));
  return ids.find((id) => id !== undefined);
}

/** Found out at the start, and not when the next key comes into force. */
export function checkWritable(folder: string, id: string): void {
  try {
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new CommandError(
      'write-failed',
      `Cannot record the store of spent tokens in ${folder}: ${reasonOf(error)}. Make the folder writable, or pass --store-id ${id}.`,
    );
  }
}

/** Returns a function that throws unless all of the keys belong to this store. It records those that have none. */
export function bindKeys(folder: string, id: string, { mayWrite }: { mayWrite: boolean }) {
  const bound = new Set<string>();
  return async (keys: ScheduledPublicKey[]): Promise<void> => {
    for (const { publicKey } of keys) {
      if (bound.has(publicKey.keyId)) continue;
      const path = recordPath(folder, publicKey);
      try {
        if (mayWrite) writeFiles([publicFile(folder, path, `${id}\n`)]);
      } catch (error) {
        if (!existsSync(path)) throw error;
      }
      checkId('The database', id, await readRecord(path));
      bound.add(publicKey.keyId);
    }
  };
}
