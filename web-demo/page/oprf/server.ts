// The OPRF endpoints, as typed calls whose failures a visitor can act on.
import { type FetchOprfOptions, fetchOprf, PqveilError } from 'pqveil/oprf';
import type { Sighting } from '../../shared/oprf.js';
import { counted } from '../format.js';
import { get, NO_ANSWER, TIMEOUT_MILLISECONDS } from '../http.js';

export const fetchSeen = (section: 'password' | 'contacts') => get<Sighting[]>(`${section}/seen`);

export const fetchMemberOutputs = () => get<string[]>('contacts/outputs');

/** A long list takes many requests, so each has its own time limit. */
function fetchInTime(url: string | URL, init: RequestInit): Promise<Response> {
  const timeout = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  return fetch(url, { ...init, signal: init.signal ? AbortSignal.any([init.signal, timeout]) : timeout });
}

/** `limit` is what to say if the rate limit refuses. */
export async function evaluate(options: FetchOprfOptions, limit: string) {
  try {
    return await fetchOprf({ ...options, fetch: fetchInTime });
  } catch (cause) {
    if (!(cause instanceof PqveilError)) throw cause;
    if (cause.code === 'network-error') throw new Error(NO_ANSWER, { cause });
    if (cause.code !== 'rate-limited') throw cause;
    throw new Error(`${limit} Try again in ${counted(cause.retryAfter ?? 60, 'second')}.`, { cause });
  }
}
