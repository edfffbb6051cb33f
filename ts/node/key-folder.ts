/** A server's keys, from a folder that `pqveil rotate` keeps. */
import type { Binding, Following } from '../cli/followed-keys.ts';
import type { BalanceKey, IssuerKey, IssuerPublicKey, Schema } from '../credential/index.ts';
import { isStoreId } from '../database/id.ts';
import type { KeyPeriod, ScheduledKey, ScheduledPublicKey } from '../privacy-pass/index.ts';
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

/** What `followKeyFolder()` takes for credentials and balances. */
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

/** What `followKeyFolder()` takes for a Privacy Pass issuer. */
export interface IssuerFolderOptions extends Omit<FollowOptions, 'schema'> {
  /** The folder, with its secret keys. */
  folder: string;
  /** As the command calls the keys of tokens. */
  type: 'issuer';
}

/** What `followKeySchedule()` takes for a Privacy Pass origin. */
export interface OriginScheduleOptions extends Omit<FollowOptions, 'schema'> {
  /** The issuer's public `schedule.json`, or a folder that has it. */
  path: string;
  /** As the command calls the keys of tokens. */
  type: 'issuer';
  /** The store that the origin uses. Its id is written in `verifier`, beside the schedule, and any other then throws `wrong-store`. */
  spentTokens: { readonly id: string };
  /** Accepts only the store with this id, and writes nothing, for a folder that is read-only or does not last. */
  storeId?: string | undefined;
}

/** Any of the options, before they are checked. */
type Given = FollowOptions &
  Partial<Record<'folder' | 'path' | 'type' | 'records' | 'spentTokens' | 'storeId', unknown>>;

const FOLLOW_OPTIONS = ['type', 'onError', 'signal'] as const;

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
function readPath(name: string, value: unknown): string {
  const path = string(name, value);
  if (path === '') throw invalid(name, 'a path', value);
  return path;
}

function readBinding(name: 'records' | 'spentTokens', { [name]: store, storeId }: Given): Binding {
  const { id } = Object(store);
  if (!isStoreId(id)) throw invalid(name, 'a store whose id is a UUID, such as SqliteSpentTokens', store);
  if (storeId !== undefined && string('storeId', storeId) !== id)
    throw new PqveilError(
      'wrong-store',
      `${name} is the store ${id}, which is not the one that storeId names.`,
    );
  return { id, isPinned: storeId !== undefined };
}

/** The `keys` of a Privacy Pass issuer. Rotations take effect within a second. */
export function followKeyFolder(options: IssuerFolderOptions): Promise<() => Promise<ScheduledKey[]>>;
/** Experimental. The `keys` of a credential issuer or a balance server. */
export function followKeyFolder<Type extends 'credential' | 'balance', const S extends Schema = Schema>(
  options: KeyFolderOptions<Type, S>,
): Promise<() => Promise<(KeyPeriod & { key: Type extends 'balance' ? BalanceKey<S> : IssuerKey<S> })[]>>;
export async function followKeyFolder(options: Given): Promise<() => Promise<unknown[]>> {
  const type = options?.type;
  const more = type === 'issuer' ? [] : (['records', 'storeId', 'schema'] as const);
  named('followKeyFolder()', options, ['folder', ...FOLLOW_OPTIONS, ...more]);
  if (type !== 'issuer' && type !== 'credential' && type !== 'balance')
    throw invalid('type', "'issuer' for Privacy Pass, 'credential' or 'balance'", type);
  const binding = type === 'issuer' ? undefined : readBinding('records', options);
  const [folder, following] = [readPath('folder', options.folder), readFollowing(type, options)];
  return (await load()).followSecretKeys(folder, following, binding);
}

/** The `keys` of a Privacy Pass origin. Rotations take effect within a second. */
export function followKeySchedule(
  options: OriginScheduleOptions,
): Promise<() => Promise<ScheduledPublicKey[]>>;
/** Experimental. The `keys` of a credential guard, from the issuer's public `schedule.json` or from its folder. */
export function followKeySchedule<const S extends Schema = Schema>(
  options: FollowOptions<S> & { path: string; type?: 'credential' | undefined },
): Promise<() => Promise<(KeyPeriod & { publicKey: IssuerPublicKey<S> })[]>>;
export async function followKeySchedule(options: Given): Promise<() => Promise<unknown[]>> {
  const type = options?.type ?? 'credential';
  if (type !== 'issuer' && type !== 'credential')
    throw invalid('type', "'issuer' for Privacy Pass, or 'credential'", type);
  const more = type === 'issuer' ? (['spentTokens', 'storeId'] as const) : (['schema'] as const);
  named('followKeySchedule()', options, ['path', ...FOLLOW_OPTIONS, ...more]);
  const binding = type === 'issuer' ? readBinding('spentTokens', options) : undefined;
  const [path, following] = [readPath('path', options.path), readFollowing(type, options)];
  return (await load()).followPublicKeys(path, following, binding);
}
