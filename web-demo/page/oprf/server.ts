// The OPRF endpoints, as typed calls whose failures a visitor can act on.
import { type FetchOprfOptions, fetchOprf, PqveilError } from 'pqveil/oprf';
import type { Sighting } from '../../shared/oprf.js';
import { counted } from '../format.js';
import { get, NO_ANSWER, TIMEOUT_MILLISECONDS } from '../http.js';

export type Service = 'password' | 'contacts';

export const fetchSeen = (section: Service) => get<Sighting[]>(`${section}/seen`);

export const fetchMemberOutputs = () => get<{ keyId: string; outputs: string[] }>('contacts/outputs');

/** The server's key is not the pinned one. */
export class OtherKey extends Error {}

const FAILED_PROOF = 'The server could not prove that it used the pinned key, so its answer was thrown away.';
const INTERRUPTED = 'The exchange with the server kept breaking off. Try again.';

/** A long list takes many requests, so each has its own time limit. */
function fetchInTime(url: string | URL, init: RequestInit): Promise<Response> {
  const timeout = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  return fetch(url, { ...init, signal: init.signal ? AbortSignal.any([init.signal, timeout]) : timeout });
}

/** `says` has the sentences for a refusal by the rate limit, and for another key than the pinned one. */
export async function evaluate(options: FetchOprfOptions, says: { limit: string; otherKey: string }) {
  try {
    return await fetchOprf({ ...options, fetch: fetchInTime });
  } catch (cause) {
    if (!(cause instanceof PqveilError)) throw cause;
    if (['network-error', 'read-failed'].includes(cause.code)) throw new Error(NO_ANSWER, { cause });
    if (['session-ended', 'out-of-order'].includes(cause.code)) throw new Error(INTERRUPTED, { cause });
    if (cause.code === 'wrong-key') throw new OtherKey(says.otherKey, { cause });
    if (cause.code === 'inconsistent-peer') throw new Error(FAILED_PROOF, { cause });
    if (cause.code !== 'rate-limited') throw cause;
    throw new Error(`${says.limit} Try again in ${counted(cause.retryAfter ?? 60, 'second')}.`, { cause });
  }
}
