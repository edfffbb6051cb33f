/** A key folder's keys, as the loaders of `pqveil/node` follow them. */
import { dirname, resolve } from 'node:path';
import { BalancePublicKey, IssuerPublicKey, type Schema } from '../credential/index.ts';
import { checkId } from '../database/id.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { type Code, CommandError } from './errors.ts';
import { followSchedule } from './follow-schedule.ts';
import type { IssuingPublicKey, IssuingType, Scheduled } from './issuer-keys.ts';
import { fileAt, schedulePath, withSecret } from './key-folder.ts';
import { ofType } from './schedule.ts';
import { bindKeys, makeVerifierFolder, recordedStore } from './store-record.ts';

export interface Following {
  type: IssuingType;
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

/** The store that a server uses. One that `isPinned` is tied to the keys by the caller's settings. */
export interface Binding {
  id: string;
  isPinned: boolean;
}

async function follow<Entry>(
  path: string,
  { type, schema, onError, signal }: Following,
  prepare: (entry: Scheduled<IssuingPublicKey>) => Entry | Promise<Entry>,
): Promise<() => Entry[]> {
  const keyClass = type === 'balance' ? BalancePublicKey : IssuerPublicKey;
  async function checked(given: Scheduled): Promise<Entry> {
    const entry = ofType<IssuingPublicKey>(type, path, given);
    if (schema !== undefined) await keyClass.fromBytes(entry.publicKey.toBytes(), { schema });
    return prepare(entry);
  }
  // The command has printed the advice for whoever rotated.
  const output = { warn: (error: unknown) => onError(asLibraryError(error)), advise() {} };
  return followSchedule(path, checked, output, signal).catch(rethrow);
}

function wrongStore(error: unknown): never {
  if (Object(error).code !== 'wrong-store') rethrow(error);
  throw new PqveilError(
    'wrong-store',
    'These keys have been served with another store. With this one, spent tokens and balances would be good again, and people could get second pseudonyms. Use the store that the .store files in the key folder\'s "verifier" name. If it is lost and you accept that, delete those files.',
  );
}

/** With a `binding`, each key is tied to that store before it is given out. */
async function followBound<Entry>(
  path: string,
  following: Following,
  binding: Binding | undefined,
  prepare: (entry: Scheduled) => Entry | Promise<Entry>,
): Promise<() => Promise<Entry[]>> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(following.signal ? [following.signal] : [])]);
  const entries = await follow(path, { ...following, signal }, async (entry) => ({
    entry,
    prepared: await prepare(entry),
  }));
  const folder = dirname(path);
  const bind = binding && bindKeys(folder, binding.id, { mayWrite: !binding.isPinned });
  async function keys() {
    const current = entries();
    await bind?.(current.map(({ entry }) => entry)).catch(wrongStore);
    return current.map(({ prepared }) => ({ ...prepared }));
  }
  if (!binding) return keys;
  try {
    // First, or a key that has no store yet would be tied to the wrong one.
    const scheduled = entries().map(({ entry }) => entry);
    checkId('The database', binding.id, await recordedStore(folder, scheduled));
    if (!binding.isPinned) makeVerifierFolder(folder, ` Or pass storeId: '${binding.id}'.`);
    await keys();
  } catch (error) {
    failed.abort();
    wrongStore(error);
  }
  return keys;
}

export function followPublicKeys(path: string, following: Following, binding: Binding | undefined) {
  return followBound(fileAt(resolve(path)), following, binding, (entry) => entry);
}

export function followSecretKeys(given: string, following: Following, binding: Binding | undefined) {
  const folder = resolve(given);
  return followBound(schedulePath(folder), following, binding, (entry) => withSecret(folder, entry));
}
