/**
 * A client may send its token unasked to a route that has since become free. That route would take the envelope for
 * its body, so envelopes are opened before any route is chosen. The token waits in `Authorization`, where every guard finds it.
 */

import { invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { cancelBody, type Handler } from '../shared/http/http.ts';
import { errorResponse } from '../shared/http/server.ts';
import { toBase64Url } from '../shared/modules/bytes.ts';
import { formatPrivateToken } from './auth-header.ts';
import { envelopeOf, parametersOf, takeToken } from './transport.ts';

type Opened = { ok: true; request: Request; authorization: string } | { ok: false; response: Response };

/** @internal The request that is in an envelope and the header for its token, or the response that refuses it. */
export async function openEnvelope(envelope: Request): Promise<Opened> {
  try {
    const taken = await takeToken(envelope);
    if (!taken)
      return {
        ok: false,
        response: errorResponse(new PqveilError('malformed', 'The token is cut short.'), 400),
      };
    const { redirect } = parametersOf(envelope);
    const authorization = formatPrivateToken({ token: toBase64Url(taken.token), redirect, unwrapped: 'yes' });
    return { ok: true, request: taken.request, authorization };
  } catch (error) {
    const { code } = error as PqveilError;
    if (code !== 'too-large' && code !== 'busy') throw error;
    return { ok: false, response: errorResponse(error as PqveilError, code === 'busy' ? 503 : 413) };
  }
}

/**
 * Wraps a whole site, so that every route, guarded or free, gets the method and the body that a request had before its
 * token. Clients then send long tokens without waiting for a challenge.
 */
export function restoreMethod(site: Handler): Handler {
  if (typeof site !== 'function') throw invalid('The site', 'a function', site);
  return async (sent) => {
    if (!envelopeOf(sent)) return site(sent);
    const opened = await openEnvelope(sent);
    if (!opened.ok) return opened.response;
    opened.request.headers.set('authorization', opened.authorization);
    const response = await site(opened.request);
    // A refusal's body has its code. The client of a POST would wait for any length that is announced.
    if (opened.request.method !== 'HEAD' || response.status === 401) return response;
    cancelBody(response);
    const headers = new Headers(response.headers);
    headers.delete('content-length');
    return new Response(null, { status: response.status, headers });
  };
}
