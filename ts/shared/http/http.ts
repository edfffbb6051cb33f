/** What the package's HTTP servers and clients share. */
import { PqveilError } from '../checks/error.ts';
import { Upload } from './uploads.ts';

/** The part of `fetch` that is used, for a proxy, a test or another HTTP client. */
export type Fetch = (url: string | URL, init: RequestInit) => Promise<Response>;

/** A server in the web's terms. `toNodeListener()` of `pqveil/node` mounts one in `node:http`. */
export type Handler = (request: Request) => Promise<Response>;

/** The content type, in lower case and without parameters. */
export function mediaTypeOf(message: { headers: Headers }): string {
  return (message.headers.get('content-type') ?? '').split(';', 1).join().trim().toLowerCase();
}

/** Lets go of a body that will not be read, and so of its connection. */
export function cancelBody({ body }: Response): void {
  body?.cancel().catch(() => {});
}

/**
 * A whole body. One past `limit` is refused as soon as that is known, and never read to its end. A request's is an
 * {@link Upload}, so it may fail with `busy`.
 */
export async function readBody(message: Request | Response, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = () => new PqveilError('too-large', `The body is past the limit of ${limit} bytes.`);
  if (Number(message.headers.get('content-length')) > limit) {
    // Cancelling a request's body would close the connection before the refusal is sent.
    if ('status' in message) cancelBody(message);
    throw tooLarge();
  }
  if (message.bodyUsed)
    throw new PqveilError('invalid-argument', 'The body has been read already. Pass it on unread.');
  if (!message.body) return new Uint8Array();
  const reader = message.body.getReader();
  const upload = 'status' in message ? undefined : new Upload(reader);
  // One buffer that doubles: a list of pieces would let a sender of single bytes cost far more than the limit.
  let body = new Uint8Array();
  let length = 0;
  try {
    for (;;) {
      const { done, value } = await (upload ?? reader).read().catch(readFailed);
      if (done) return body.subarray(0, length);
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
  } finally {
    upload?.end();
  }
}

function readFailed(cause: unknown): never {
  if (cause instanceof PqveilError && cause.code === 'busy') throw cause;
  throw new PqveilError('read-failed', 'The connection broke before the body ended. Try again.', { cause });
}
