/** A server's keys of credentials or balances, from a folder that `pqveil rotate` keeps. */
import type { Following } from '../cli/followed-keys.ts';
import type { BalanceKey, IssuerKey, IssuerPublicKey, Schema } from '../credential/index.ts';
import { isStoreId } from '../database/id.ts';
import type { KeyPeriod } from '../privacy-pass/index.ts';
import { invalid, named, optionalFunction, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { optionalSignal } from '../shared/checks/signal.ts';

/** What `followKeyFolder()` and `followKeySchedule()` both take. */
export interface FollowOptions<S extends Schema = Schema> {
  /** The schema that every key must have. It also types the keys. */
  schema?: S | undefined;
  /** Told when the schedule or a key can no longer be read. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
  /** Ends the watch, after which asking for the keys throws `unavailable`. The watch keeps no process alive. */
  signal?: AbortSignal | undefined;
}

/** What `followKeyFolder()` takes. */
export interface KeyFolderOptions<Type, S extends Schema = Schema> extends FollowOptions<S> {
  /** The folder, with its secret keys. */
  folder: string;
  /** What its keys issue. */
  type: Type;
  /** The store that the server uses. Its id is written in the folder's `verifier`, and any other then throws `wrong-store`. */
  records: { readonly id: string };
  /** Accepts only the store with this id, and writes nothing, for a folder that is read-only or does not last. */
  storeId?: string | undefined;
}

const FOLLOW_OPTIONS = ['schema', 'onError', 'signal'] as const;

/** Loaded on demand, since it brings in the schemes, which a server that only mounts a handler may not need. */
const load = () => import('../cli/followed-keys.ts');

function readFollowing(type: Following['type'], { schema, onError, signal }: FollowOptions): Following {
  return {
    type,
    schema,
    onError: optionalFunction('onError', onError) ?? console.error,
    signal: optionalSignal(signal),
  };
}

/** An empty one, as from a variable that is not set, would name the working folder. */
function readPath(name: string, value: string): string {
  if (string(name, value) === '') throw invalid(name, 'a path', value);
  return value;
}

/** Experimental. The `keys` of a credential issuer or a balance server. Rotations take effect within a second. */
export async function followKeyFolder<Type extends 'credential' | 'balance', const S extends Schema = Schema>(
  options: KeyFolderOptions<Type, S>,
): Promise<() => Promise<(KeyPeriod & { key: Type extends 'balance' ? BalanceKey<S> : IssuerKey<S> })[]>> {
  const known = ['folder', 'type', 'records', 'storeId', ...FOLLOW_OPTIONS] as const;
  const { type, records, storeId } = named('followKeyFolder()', options, known);
  if (type !== 'credential' && type !== 'balance') throw invalid('type', "'credential' or 'balance'", type);
  const id = records?.id;
  if (!isStoreId(id))
    throw invalid('records', 'a store whose id is a UUID, such as SqliteSpentTokens', records);
  if (storeId !== undefined && string('storeId', storeId) !== id)
    throw new PqveilError(
      'wrong-store',
      `records is the store ${id}, which is not the one that storeId names.`,
    );
  const [folder, following] = [readPath('folder', options.folder), readFollowing(type, options)];
  const keys = await (await load()).followSecretKeys(folder, following, {
    id,
    isPinned: storeId !== undefined,
  });
  return keys as () => Promise<never[]>;
}

/** Experimental. The `keys` of a credential guard, from the issuer's public `schedule.json` or from its folder. */
export async function followKeySchedule<const S extends Schema = Schema>(
  options: FollowOptions<S> & { path: string },
): Promise<() => Promise<(KeyPeriod & { publicKey: IssuerPublicKey<S> })[]>> {
  named('followKeySchedule()', options, ['path', ...FOLLOW_OPTIONS]);
  const [path, following] = [readPath('path', options.path), readFollowing('credential', options)];
  const keys = await (await load()).followPublicKeys(path, following);
  return keys as () => Promise<(KeyPeriod & { publicKey: IssuerPublicKey<S> })[]>;
}
