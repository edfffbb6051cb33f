/** What the package's HTTP servers and clients share. */
import { PqveilError, type PqveilErrorCode } from './error.ts';

export type Fetch = (url: string | URL, init: RequestInit) => Promise<Response>;

/** A whole body. One past `limit` is refused as soon as that is known, and never read to its end. */
export async function readBody(message: Request | Response, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () => new PqveilError('too-large', `The body is past the limit of ${limit} bytes.`);
  if (Number(message.headers.get('content-length')) > limit) throw tooLarge();
  if (message.bodyUsed)
    throw new PqveilError('invalid-argument', 'The body has been read already. Pass it on unread.');
  const reader = message.body?.getReader();
  // One buffer that doubles: a list of pieces would let a sender of single bytes cost far more than the limit.
  let body = new Uint8Array();
  let length = 0;
  while (reader) {
    const { done, value } = await reader.read().catch((cause: unknown) => {
      throw new PqveilError('read-failed', 'The connection broke before the body ended. Try again.', {
        cause,
      });
    });
    if (done) break;
    if (length + value.length > limit) {
      reader.cancel().catch(() => {});
      throw tooLarge();
    }
    if (length + value.length > body.length) {
      const larger = new Uint8Array(Math.min(limit, 2 * length + value.length));
      larger.set(body);
      body = larger;
    }
    body.set(value, length);
    length += value.length;
  }
  return body.subarray(0, length);
}

export function checkNotAborted(signal: AbortSignal | null | undefined): void {
  if (signal?.aborted)
    throw new PqveilError('aborted', 'The signal aborted the call.', { cause: signal.reason });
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

/** The error for a response that is not a success. It may come from a proxy, so only its status is relied on. */
export async function refusalOf(response: Response): Promise<PqveilError> {
  const said = await readBody(response, 4096)
    .then((body) => JSON.parse(new TextDecoder().decode(body)))
    .catch(() => undefined);
  const code =
    said?.code === 'wrong-scheme' ? 'wrong-scheme' : (CODES_BY_STATUS[response.status] ?? 'http-error');
  const reason = typeof said?.message === 'string' ? ` It said: ${said.message}` : '';
  const seconds = Number(response.headers.get('retry-after') ?? said?.retryAfter);
  const retryAfter = seconds >= 0 ? seconds : undefined;
  return new PqveilError(code, `The server answered with status ${response.status}.${reason}`, {
    retryAfter,
  });
}
