/** The response to a request that paid. No shared cache may keep it, or it would serve those who did not. */
import { cookieFor, type Pass } from '../session/wire.ts';
import { cancelBody } from '../shared/http/http.ts';
import { headersToPassOn } from '../shared/http/relay.ts';

/** Headers that a CDN or a proxy obeys ahead of `Cache-Control`, such as `CDN-Cache-Control`. */
const FOR_SHARED_CACHES = /-cache-control$|^(surrogate-control|edge-control|x-accel-expires)$/;
/** A directive, whose value may be quoted and then hold commas. */
const DIRECTIVE = /(?:[^,"]|"[^"]*")+/g;
/** `private` is among them because it may name some fields, and leave the rest of the response to be shared. */
const REPLACED = /^(public|private|s-maxage|proxy-revalidate|pqveil-(spent|session|redirect))\s*(=|$)/i;
/** Each lives as long as the copy that has its body. Node cancels a fetched body once its response is collected. */
const originals = /* @__PURE__ */ new WeakMap<object, Response>();

function makePrivate(headers: Headers, receipt: string): void {
  for (const name of [...headers.keys()]) if (FOR_SHARED_CACHES.test(name)) headers.delete(name);
  const directives = (headers.get('cache-control')?.match(DIRECTIVE) ?? []).map((each) => each.trim());
  const kept = directives.filter((directive) => directive !== '' && !REPLACED.test(directive));
  headers.set('cache-control', ['private', ...kept, receipt].join(', '));
}

/**
 * A copy, since a response's headers may be immutable. `isHeadInPost` is for a HEAD that came as a POST, whose client
 * would wait for any length that is announced.
 */
export function paidResponse(
  response: Response,
  receipt: string,
  isHeadInPost: boolean,
  session?: Pass,
): Response {
  const { status, statusText } = response;
  // A switch of protocols or a network error can be neither copied nor cached.
  if (status < 200) return response;
  const headers = headersToPassOn(response);
  makePrivate(headers, receipt);
  if (session) headers.append('set-cookie', cookieFor(session));
  if (isHeadInPost) {
    cancelBody(response);
    headers.delete('content-length');
  }
  const body = isHeadInPost ? null : response.body;
  if (body) originals.set(body, response);
  return new Response(body, { status, statusText, headers });
}
