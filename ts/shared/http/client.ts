/** How the package's HTTP clients send, and what they make of a failure. */
import { MAX_INPUT_BYTES, within } from '../checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../checks/error.ts';
import { checkNotAborted } from '../checks/signal.ts';
import { cancelBody, type Fetch, readBody } from './http.ts';

function parseHeaders(init: HeadersInit | undefined): Headers {
  try {
    return new Headers(init);
  } catch {
    // The cause is left out, since it quotes the value, which may be a credential.
    throw new PqveilError('invalid-argument', 'headers must be valid HTTP header names and values.');
  }
}

export function headersOf(init: HeadersInit | undefined): Headers {
  const headers = parseHeaders(init);
  const length = [...headers].reduce((sum, [name, value]) => sum + name.length + value.length, 0);
  within('headers', { length }, MAX_INPUT_BYTES);
  return headers;
}

/** Login pages, captive portals and single-page apps answer any URL with status 200. */
export function checkIsNotPage(response: Response): void {
  if (!/^text\/html/i.test(response.headers.get('content-type') ?? '')) return;
  cancelBody(response);
  throw new PqveilError(
    'http-error',
    'The server answered with a web page. Check the URL, and any login or proxy.',
  );
}

/** Under `redirect: 'manual'`, a browser hides the status and Node does not. */
export function isRedirect({ type, status }: Response): boolean {
  return type === 'opaqueredirect' || (status >= 300 && status < 400);
}

/** Makes a request and has `read` take its response, with every failure as a `PqveilError`. */
export async function send<T>(
  fetcher: Fetch,
  url: string | URL,
  init: RequestInit,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  try {
    checkNotAborted(init.signal);
    return await read(await fetcher(url, init));
  } catch (cause) {
    checkNotAborted(init.signal);
    if (cause instanceof PqveilError) throw cause;
    throw new PqveilError('network-error', `Could not reach ${url}: ${cause}. Check the URL and CORS.`, {
      cause,
    });
  }
}

const CODES_BY_STATUS: Record<number, PqveilErrorCode> = {
  401: 'forbidden',
  403: 'forbidden',
  410: 'session-ended',
  413: 'too-large',
  429: 'rate-limited',
  503: 'busy',
};

/** A `Retry-After` is seconds or a date (RFC 9110, section 10.2.3). Anything else gives NaN. */
function secondsOf(value: unknown): number {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string' || value === '') return Number.NaN;
  if (!/^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/.test(value)) return Number(value);
  // One of the three forms names no zone, and is in UTC too.
  const time = Date.parse(value.endsWith('GMT') ? value : `${value} GMT`);
  return Math.max(0, Math.ceil((time - Date.now()) / 1000));
}

/**
 * The error for a response that is not a success. It may come from a proxy, so its status is relied on, unless its body
 * names one of the `expected` codes.
 */
export async function refusalOf(
  response: Response,
  expected: readonly PqveilErrorCode[] = ['wrong-scheme'],
): Promise<PqveilError> {
  const said = await readBody(response, 4096)
    .then((body) => JSON.parse(new TextDecoder().decode(body)))
    .catch(() => undefined);
  const code =
    expected.find((each) => each === said?.code) ?? CODES_BY_STATUS[response.status] ?? 'http-error';
  const reason = typeof said?.message === 'string' ? ` It said: ${said.message}` : '';
  const seconds = secondsOf(response.headers.get('retry-after') ?? said?.retryAfter);
  const retryAfter = seconds >= 0 && seconds < Infinity ? seconds : undefined;
  return new PqveilError(code, `The server answered with status ${response.status}.${reason}`, {
    retryAfter,
  });
}
