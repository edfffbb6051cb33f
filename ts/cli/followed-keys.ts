/** The keys of credentials and balances, as the loaders of `pqveil/node` follow them. */
import { resolve } from 'node:path';
import { BalancePublicKey, IssuerPublicKey, type Schema } from '../credential/index.ts';
import { checkId } from '../database/id.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { type Code, CommandError } from './errors.ts';
import { followSchedule } from './follow-schedule.ts';
import type { NamedKey, NamedPublicKey, Scheduled } from './issuer-keys.ts';
import { fileAt, schedulePath, withSecret } from './key-folder.ts';
import { ofType } from './schedule.ts';
import { bindKeys, makeVerifierFolder, recordedStore } from './store-record.ts';

export interface Following {
  type: 'credential' | 'balance';
  schema: Schema | undefined;
  onError(error: unknown): void;
  signal: AbortSignal | undefined;
}

/** The library's code for each that only the command has. */
const CODES: Partial<Record<Code, PqveilErrorCode>> = {
  usage: 'invalid-argument',
  exists: 'unavailable',
  locked: 'unavailable',
  'write-failed': 'unavailable',
};

function asLibraryError(error: unknown): unknown {
  if (!(error instanceof CommandError)) return error;
  return new PqveilError(CODES[error.code] ?? (error.code as PqveilErrorCode), error.message);
}

function rethrow(error: unknown): never {
  throw asLibraryError(error);
}

async function follow<Entry>(
  path: string,
  { type, schema, onError, signal }: Following,
  prepare: (entry: Scheduled<NamedPublicKey>) => Entry | Promise<Entry>,
): Promise<() => Entry[]> {
  const keyClass = type === 'balance' ? BalancePublicKey : IssuerPublicKey;
  async function checked(given: Scheduled): Promise<Entry> {
    const entry = ofType<NamedPublicKey>(type, path, given);
    if (schema !== undefined) await keyClass.fromBytes(entry.publicKey.toBytes(), { schema });
    return prepare(entry);
  }
  // The command has printed the advice for whoever rotated.
  const output = { warn: (error: unknown) => onError(asLibraryError(error)), advise() {} };
  return followSchedule(path, checked, output, signal).catch(rethrow);
}

export async function followPublicKeys(path: string, following: Following) {
  const entries = await follow(fileAt(resolve(path)), following, (entry) => entry);
  return async () => entries().map((entry) => ({ ...entry }));
}

function wrongStore(error: unknown): never {
  if (Object(error).code !== 'wrong-store') rethrow(error);
  throw new PqveilError(
    'wrong-store',
    'These keys have been served with another store. With this one, spent balances would be good again, and people could get second pseudonyms. Use the store that the .store files in the key folder\'s "verifier" name. If it is lost and you accept that, delete those files.',
  );
}

/** Each key is tied to the store `id` before it is given out. A store that `isPinned` is tied by the caller's settings. */
export async function followSecretKeys(
  given: string,
  following: Following,
  { id, isPinned }: { id: string; isPinned: boolean },
) {
  const folder = resolve(given);
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(following.signal ? [following.signal] : [])]);
  const entries = await follow(schedulePath(folder), { ...following, signal }, async (entry) => ({
    entry,
    secret: await withSecret<NamedKey>(folder, entry),
  }));
  const bind = bindKeys(folder, id, { mayWrite: !isPinned });
  async function keys() {
    const current = entries();
    await bind(current.map(({ entry }) => entry)).catch(wrongStore);
    return current.map(({ secret }) => ({ ...secret }));
  }
  try {
    // First, or a key that has no store yet would be tied to the wrong one.
    checkId(
      'The database',
      id,
      await recordedStore(
        folder,
        entries().map(({ entry }) => entry),
      ),
    );
    if (!isPinned) makeVerifierFolder(folder, ` Or pass storeId: '${id}'.`);
    await keys();
  } catch (error) {
    failed.abort();
    wrongStore(error);
  }
  return keys;
}
