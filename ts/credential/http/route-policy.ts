/** From what a route asks to the policy that is proved, with its scope, its epoch and the bound on expiry. */
import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { entries } from '../checks.ts';
import type { Policy, Schema, SpendPolicy } from '../types.ts';
import { epochAt, isPeriod, type Period } from './epoch.ts';

/** What a route asks of a credential. It has a pseudonym or a rate limit, or neither. */
export interface RoutePolicy<S extends Schema = Schema> extends SpendPolicy<S> {
  /** One name for each person: throughout the site, or only on the routes with this `scope`. */
  pseudonym?: true | { scope: string } | undefined;
  /** Routes with the same `limit`, `per` and `scope` share one allowance. */
  rateLimit?: { limit: number; per: Period; scope?: string | undefined } | undefined;
}

/** A value, or a function that gives the same one for a request and for its retry. It must not read the body. */
export type PerRequest<T> = T | ((asked: { request: Request; now: Date }) => T | Promise<T>);

const MAX_SCOPE_LENGTH = 256;

export async function valueFor<T>(given: PerRequest<T>, request: Request, now: Date): Promise<T> {
  if (typeof given !== 'function') return given;
  return (given as (asked: object) => T)({ request, now: new Date(now) });
}

export const hasExpiry = (schema: Schema) => schema.expires === 'date';

/** A credential holds through the whole of its last day, in UTC. A route can only ask for more. */
function boundExpiry(where: Policy['where'] = {}, now: Date): Policy['where'] {
  const today = now.toISOString().slice(0, 10);
  const { expires = {}, ...others } = Object.fromEntries(entries('where', where));
  const condition = Object.fromEntries(entries('where.expires', expires));
  const { atLeast = today } = condition;
  const isEarlier = typeof atLeast === 'string' && /^\d{4}-\d\d-\d\d$/.test(atLeast) && atLeast < today;
  return { ...others, expires: { ...condition, atLeast: isEarlier ? today : atLeast } } as Policy['where'];
}

function tagOf({ pseudonym, rateLimit }: RoutePolicy, host: string, now: Date): Policy {
  const under = (scope: unknown) => `${host}/${string('scope', scope, MAX_SCOPE_LENGTH)}`;
  if (pseudonym !== undefined && rateLimit !== undefined)
    throw new PqveilError('invalid-argument', 'A policy has a pseudonym or a rateLimit, and not both.');
  if (pseudonym === true) return { pseudonym: { scope: host } };
  if (pseudonym !== undefined)
    return { pseudonym: { scope: under(named('pseudonym', pseudonym, ['scope']).scope) } };
  if (rateLimit === undefined) return {};
  const { limit, per, scope } = named('rateLimit', rateLimit, ['limit', 'per', 'scope']);
  if (!isPeriod(per))
    throw new PqveilError('invalid-argument', 'per must be "hour", "day", "week" or "month".');
  // A wallet takes one limit for each scope and epoch, so another limit needs another scope.
  const name = `${limit}-per-${per}`;
  const path = scope === undefined ? `${host}/${name}` : `${under(scope)}/${name}`;
  return { rateLimit: { scope: path, epoch: epochAt(per, now), limit } };
}

/** Its attributes and values are left for the key to check. */
export function policyAt(route: RoutePolicy, at: { host: string; schema: Schema; now: Date }): Policy {
  const { disclose = [], where = {} } = named('policy', route, [
    'disclose',
    'where',
    'pseudonym',
    'rateLimit',
  ]);
  const bounded = hasExpiry(at.schema) ? boundExpiry(where, at.now) : where;
  return { disclose, where: bounded, ...tagOf(route, at.host, at.now) };
}
