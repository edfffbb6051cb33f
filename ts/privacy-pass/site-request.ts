/** A caller's request to a site, in a form that can be sent more than once and says nothing of who sends it. */
import { unlessAborted } from '../shared/checks/signal.ts';
import { toHex } from '../shared/modules/bytes.ts';

export const BODILESS_METHODS = ['GET', 'HEAD'];

export interface SiteRequest {
  /** Its own body has been read. */
  base: Request;
  /** What every copy overrides. A copy with any change forgets its referrer settings, so they are here too. */
  init: RequestInit;
  /** It has no type, so that the headers alone give one. */
  body: Blob | undefined;
  /** The fields of a `FormData` body, whose bytes have a new boundary each time. */
  fields: [string, FormDataEntryValue][] | undefined;
  /** The caller's own. In Node, a copy of a request stops following its signal once the copy is collected. */
  signal: AbortSignal;
}

/**
 * Cookies, a referrer and a cache's validators can each name a user, so they go only where a call's options ask. A
 * Request does not count: in a service worker, the browser has filled all of these in, and nobody chose them.
 */
function anonymous(init: RequestInit | undefined): RequestInit {
  const chosen = (init instanceof Request ? undefined : init) ?? {};
  const { credentials = 'omit', cache = 'no-store', referrerPolicy = '' } = chosen;
  const { referrer = referrerPolicy ? 'about:client' : '' } = chosen;
  return { credentials, cache, referrer, referrerPolicy };
}

/** The body is read, and never cloned: in some releases of Node, collecting a clone cancels the original's. */
export async function readRequest(input: RequestInfo | URL, init?: RequestInit): Promise<SiteRequest> {
  const base = new Request(input, init);
  const fields = init?.body instanceof FormData ? [...init.body] : undefined;
  const given = init?.signal === undefined && input instanceof Request ? input.signal : init?.signal;
  const signal = given ?? base.signal;
  const bytes = await unlessAborted(signal, () => base.arrayBuffer()).catch((error: unknown) => {
    throw signal.aborted ? signal.reason : error;
  });
  // A challenge would fail the integrity check, so the client checks the last response itself.
  const overrides = { ...anonymous(init), integrity: '' };
  return { base, init: overrides, body: base.bodyUsed ? new Blob([bytes]) : undefined, fields, signal };
}

/** A request to send. */
export function copyOf({ base, init, body, signal }: SiteRequest, changes?: RequestInit): Request {
  return new Request(base, { ...init, body, signal, ...changes });
}

/** A form's fields, each in a form that shows where it ends. */
function partsOf(fields: [string, FormDataEntryValue][]): BlobPart[] {
  return fields.flatMap(([name, value]) =>
    typeof value === 'string'
      ? [JSON.stringify([name, value])]
      : [JSON.stringify([name, value.name, value.type, value.size]), value],
  );
}

/**
 * The same for a request and its retry. It covers all that the caller tells the site, so that a token cannot tie a
 * request that names nobody to one that names a user.
 */
export async function fingerprintOf({ base, init, body = new Blob(), fields }: SiteRequest): Promise<string> {
  const headers = [...base.headers].map(([name, value]) => [
    name,
    fields && name === 'content-type' ? value.replace(/boundary=.*/, '') : value,
  ]);
  const page = init.referrer ? globalThis.location?.href : '';
  const head = JSON.stringify([base.method, base.url, init, page, headers]);
  const bytes = await new Blob([head, ...(fields ? partsOf(fields) : [body])]).arrayBuffer();
  return toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
}

/** Whether sending it twice does no more than sending it once. */
export function isSafe({ base }: SiteRequest): boolean {
  return BODILESS_METHODS.includes(base.method);
}

/** The request that a 401 answers, if it is known and may be repeated. */
export function challenged(request: SiteRequest, response: Response): SiteRequest | undefined {
  if (!response.redirected) return request;
  // A POST may have had its effect before the redirect, and another origin must not get the caller's headers.
  if (!isSafe(request) || new URL(response.url).origin !== new URL(request.base.url).origin) return undefined;
  return { ...request, base: new Request(response.url, request.base) };
}
