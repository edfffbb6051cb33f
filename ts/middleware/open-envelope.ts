/**
 * A client may send its token unasked to a route that has since become free. That route would take the envelope for
 * its body, so envelopes are opened before any route is chosen. The token waits in `Authorization`, where every guard finds it.
 */
import { formatPrivateToken } from '../privacy-pass/auth-header.ts';
import { parametersOf, takeToken } from '../privacy-pass/transport.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { errorResponse } from '../shared/http/server.ts';
import { toBase64Url } from '../shared/modules/bytes.ts';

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
    const authorization = formatPrivateToken({ token: toBase64Url(taken.token), redirect });
    return { ok: true, request: taken.request, authorization };
  } catch (error) {
    const { code } = error as PqveilError;
    if (code !== 'too-large' && code !== 'busy') throw error;
    return { ok: false, response: errorResponse(error as PqveilError, code === 'busy' ? 503 : 413) };
  }
}
