/**
 * How a token travels: in `Authorization`, or, since most are too long for a header, in front of the body.
 *
 * In a body, `Authorization` gives the token's `length`, and the `type` of the content that follows it. A GET or a
 * HEAD goes as a POST with its `method` there too. No other can be named, so no write passes a filter in front.
 */

import { PqveilError } from '../shared/checks/error.ts';
import { mediaTypeOf } from '../shared/http/http.ts';
import { Upload } from '../shared/http/uploads.ts';
import { concat, fromBase64Url, toBase64Url } from '../shared/modules/bytes.ts';
import { formatPrivateToken, parsePrivateToken } from './auth-header.ts';
import { BODILESS_METHODS, copyOf, isSafe, type SiteRequest } from './site-request.ts';

const ENVELOPE_TYPE = 'application/vnd.pqveil.token-envelope';
/** The longest token that passes nginx's default limit on a header. */
const LONGEST_IN_HEADER = 6114;
/** Past the longest token of any scheme. */
const MAX_TOKEN_BYTES = 256 << 10;
/** Past what any server allows by default. */
const MAX_HEADER_LENGTH = 2 * MAX_TOKEN_BYTES;
/** Each lives as long as its envelope. In Node, the signal of a request that was collected never aborts. */
const originals = /* @__PURE__ */ new WeakMap<Request, Request>();

/** Where a request carries its token. */
export type Transport = 'header' | 'body';

/** What a client may add to its `Authorization`. */
export interface Wishes {
  /** Asks for a redirect as `told-redirect.ts` gives it. */
  redirect?: 'tell' | undefined;
}

export function travelsInHeader(token: Uint8Array, transport: Transport | undefined): boolean {
  return transport === 'header' || (transport === undefined && token.length <= LONGEST_IN_HEADER);
}

/** The mode of an image or a script would drop `Authorization`. Its challenge could be read, so the site is the page's own. */
const modeFor = ({ mode }: Request): RequestInit => (mode === 'no-cors' ? { mode: 'cors' } : {});

/** A copy of `request` with the passes of its sessions. */
export function withSession(request: SiteRequest, session: string, wishes?: Wishes): Request {
  const headers = new Headers(request.base.headers);
  headers.set('authorization', formatPrivateToken({ session, ...wishes }));
  return copyOf(request, { headers, ...modeFor(request.base) });
}

/** A copy of `request` with a token. */
export async function withToken(
  request: SiteRequest,
  token: Uint8Array<ArrayBuffer>,
  transport?: Transport,
  wishes?: Wishes,
): Promise<Request> {
  const { base } = request;
  const headers = new Headers(base.headers);
  // A page's keepalive requests share 64 KiB for their bodies. Past that one fails, and this one would lose its token.
  const changes: RequestInit = { headers, keepalive: false, ...modeFor(base) };
  if (travelsInHeader(token, transport)) {
    headers.set('authorization', formatPrivateToken({ token: toBase64Url(token), ...wishes }));
    return copyOf(request, changes);
  }
  const method = isSafe(request) ? base.method : undefined;
  headers.set(
    'authorization',
    formatPrivateToken({ length: token.length, method, type: headers.get('content-type'), ...wishes }),
  );
  headers.set('content-type', ENVELOPE_TYPE);
  headers.delete('content-length');
  return copyOf(request, {
    ...changes,
    method: method ? 'POST' : base.method,
    body: concat([token, new Uint8Array((await request.body?.arrayBuffer()) ?? [])]),
    // On a redirect to another origin fetch drops `Authorization`, but it would send the body again.
    redirect: base.redirect === 'error' ? 'error' : 'manual',
  });
}

/** What the headers of a request say of the token in its body. */
export interface Envelope {
  length: number;
  /** GET or HEAD, if the request was made as one. */
  method: string | undefined;
  /** Of the content that follows the token. */
  type: string | undefined;
}

type Head = Pick<Request, 'method' | 'headers'>;

export function parametersOf({ headers }: Head): Record<string, string | undefined> {
  const header = headers.get('authorization') ?? '';
  const [parameters] = header.length <= MAX_HEADER_LENGTH ? parsePrivateToken(header) : [];
  return Object.fromEntries(parameters ?? []);
}

/** `undefined` unless the request has a token in its body. Nothing of that is read. */
export function envelopeOf(request: Head): Envelope | undefined {
  if (mediaTypeOf(request) !== ENVELOPE_TYPE || BODILESS_METHODS.includes(request.method)) return undefined;
  const { token, length = '', method, type } = parametersOf(request);
  const isOverrideValid =
    method === undefined || (request.method === 'POST' && BODILESS_METHODS.includes(method));
  if (token !== undefined || !/^[1-9]\d*$/.test(length) || !isOverrideValid) return undefined;
  return { length: Number(length), method, type };
}

/** A copy of an envelope's headers that is true of the request inside it. */
export function headersWithin(request: Head, { type }: Envelope): Headers {
  const headers = new Headers(request.headers);
  for (const name of ['authorization', 'content-length', 'transfer-encoding']) headers.delete(name);
  if (type === undefined) headers.delete('content-type');
  else headers.set('content-type', type);
  return headers;
}

/** The token in a request, and the request as it was before the token was added. */
export async function takeToken(
  request: Request,
): Promise<{ token: Uint8Array; request: Request } | undefined> {
  const envelope = envelopeOf(request);
  if (!envelope) {
    const inHeader = parametersOf(request).token;
    const token = inHeader === undefined ? undefined : fromBase64Url(inHeader);
    return token && { token, request };
  }

  if (!request.body) return undefined;
  const { length, method } = envelope;
  if (length > MAX_TOKEN_BYTES)
    throw new PqveilError('too-large', `A token has at most ${MAX_TOKEN_BYTES} bytes.`);
  if (request.bodyUsed)
    throw new PqveilError('invalid-argument', 'The body has been read already. Pass it on unread.');
  const split = await splitStream(request.body, length);
  if (!split) return undefined;

  const content = method ? {} : { body: split.rest, duplex: 'half' };
  const original = new Request(request.url, {
    method: method ?? request.method,
    headers: headersWithin(request, envelope),
    signal: request.signal,
    ...content,
  });
  originals.set(request, original);
  return { token: split.head, request: original };
}

/** The first `length` bytes of a stream, and the rest of it unread; `undefined` if it is shorter. */
async function splitStream(
  stream: ReadableStream<Uint8Array>,
  length: number,
): Promise<{ head: Uint8Array; rest: ReadableStream<Uint8Array> } | undefined> {
  const reader = stream.getReader();
  const head = new Uint8Array(length);
  let excess: Uint8Array = new Uint8Array();
  const upload = new Upload(reader);
  try {
    for (let filled = 0; filled < length; ) {
      const { value } = await upload.read();
      if (!value) return undefined;
      head.set(value.subarray(0, length - filled), filled);
      excess = value.subarray(length - filled);
      filled += value.length;
    }
  } catch (error) {
    if (error instanceof PqveilError && error.code === 'busy') throw error;
    return undefined;
  } finally {
    upload.end();
  }
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start: (controller) => void (excess.length > 0 && controller.enqueue(excess)),
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  };
  return { head, rest: new ReadableStream(source, { highWaterMark: 0 }) };
}
