// The OPRF endpoints, as typed calls.
import { type FetchOprfOptions, fetchOprf } from 'pqveil/oprf';
import type { Sighting } from '../../shared/oprf.ts';
import { counted } from '../format.ts';
import { BUSY, Problem, type Sentences } from '../forms/problems.ts';
import { get } from '../http.ts';

export type Service = 'password' | 'contacts';

export const fetchSeen = (section: Service) => get<Sighting[]>(`${section}/seen`);

export const fetchMemberOutputs = (signal: AbortSignal) =>
  get<{ keyId: string; outputs: string[] }>('contacts/outputs', signal);

export async function evaluate(options: FetchOprfOptions) {
  let isProxyPage = false;
  async function noting(url: string | URL, init: RequestInit): Promise<Response> {
    const response = await fetch(url, init);
    isProxyPage = response.headers.get('Content-Type')?.startsWith('text/html') ?? false;
    return response;
  }
  return fetchOprf({ ...options, fetch: noting }).catch((cause) => {
    // A proxy's 429 does not mean that the visitor has used up their tries.
    throw isProxyPage ? new Problem(BUSY, { cause }) : cause;
  });
}

/** `says` words a refusal by the rate limit, and another key than the pinned one. */
export function oprfSentences(says: { limit: string; otherKey: string }): Sentences {
  const interrupted = 'The exchange with the server kept breaking off. Try again.';
  return {
    'session-ended': interrupted,
    'out-of-order': interrupted,
    'wrong-key': says.otherKey,
    'inconsistent-peer':
      'The server could not prove that it used the pinned key, so its answer was thrown away.',
    'rate-limited': ({ retryAfter }) => `${says.limit} Try again in ${counted(retryAfter ?? 60, 'second')}.`,
  };
}
