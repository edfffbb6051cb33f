/** What a rotation makes of a folder: the next key, and the dates of all of them. */
import { isDeepStrictEqual } from 'node:util';
import type { BlindScheme, IssuerPublicKey } from '../blind/index.ts';
import type { Schema } from '../credential/index.ts';
import { generateNextKey, inheritsTracing, unexpired } from '../privacy-pass/rotation.ts';
import { usage } from './errors.ts';
import type { IssuingKey, IssuingPublicKey, NamedPublicKey, Scheduled } from './issuer-keys.ts';
import { generateNamed, type NAMED_SCHEMES } from './named-keys.ts';
import { isExpired } from './schedule.ts';

/** In milliseconds. `undefined` is a delay that was not asked for, or no end. */
export interface Timing {
  delay: number | undefined;
  lifetime: number | undefined;
  overlap: number | undefined;
}

const DEFAULT_DELAY_MS = 3_600_000;

export function nextTokenKey(
  before: Scheduled<IssuerPublicKey>[],
  chosen: { scheme: string | undefined; tracing: boolean | undefined },
): Promise<IssuingKey> {
  const last = before.at(0)?.publicKey;
  const scheme = (chosen.scheme as BlindScheme | undefined) ?? last?.scheme;
  const beside = unexpired(before).map(({ publicKey }) => publicKey);
  return generateNextKey({ beside, scheme, tracing: chosen.tracing ?? inheritsTracing(last, scheme) });
}

/** Pseudonyms depend on the name, and sites' policies on the schema, so the flags may only repeat the last key's. */
export async function nextNamedKey(
  type: keyof typeof NAMED_SCHEMES,
  last: NamedPublicKey | undefined,
  chosen: { name: string | undefined; schema: Schema | undefined; scheme: string | undefined },
): Promise<IssuingKey> {
  const { name = last?.name, schema = last?.schema, scheme = last?.scheme } = chosen;
  if (last && name !== last.name)
    throw usage(`This folder's issuer is ${JSON.stringify(last.name)}. Another name needs another folder.`);
  const key = await generateNamed(type, { name, schema, scheme });
  // Compared as keys spell them, since a file may write 16 for "uint16". The order is part of a schema.
  if (!last || isDeepStrictEqual(Object.entries(key.publicKey.schema), Object.entries(last.schema)))
    return key;
  throw usage("--schema is not that of this folder's keys. Another schema needs another folder.");
}

const endOf = ({ notAfter }: Scheduled) => notAfter?.getTime() ?? Infinity;

/** An earlier key, once another is to begin at `start`. Its life is never extended, which could revive spent tokens. */
function superseded(entry: Scheduled, now: number, start: number, overlap: number | undefined): Scheduled {
  if (isExpired(entry) || overlap === undefined) return entry;
  const begins = entry.notBefore?.getTime() ?? 0;
  // One that is still waiting would overtake the new key, so it is withdrawn.
  if (begins > now && begins >= start) return { publicKey: entry.publicKey, notAfter: new Date(now) };
  return { ...entry, notAfter: new Date(Math.min(start + overlap, endOf(entry))) };
}

export function withNextKey(
  before: Scheduled[],
  publicKey: IssuingPublicKey,
  { delay, lifetime, overlap }: Timing,
): Scheduled[] {
  // The directory states whole seconds.
  const now = Math.floor(Date.now() / 1000) * 1000;
  const lastEnd = Math.max(now, ...before.map(endOf));
  const start = delay === undefined ? Math.min(now + DEFAULT_DELAY_MS, lastEnd) : now + delay;
  const notAfter = lifetime === undefined ? undefined : new Date(start + lifetime);
  return [
    { publicKey, notBefore: new Date(start), notAfter },
    ...before.map((entry) => superseded(entry, now, start, overlap)),
  ];
}
