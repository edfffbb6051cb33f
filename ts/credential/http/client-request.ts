/** A caller's request, in a form that its retry will have too. */
import { readRequest, type SiteRequest } from '../../privacy-pass/site-request.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import { sha256 } from './wire.ts';

const FORM_TYPE = 'multipart/form-data; boundary=';

function splitAt(bytes: Uint8Array<ArrayBuffer>, separator: Uint8Array): Uint8Array<ArrayBuffer>[] {
  const pieces = [];
  let start = 0;
  for (let at = 0; at <= bytes.length - separator.length; at++) {
    let matched = 0;
    while (matched < separator.length && bytes[at + matched] === separator[matched]) matched++;
    if (matched < separator.length) continue;
    pieces.push(bytes.subarray(start, at));
    start = at + separator.length;
    at = start - 1;
  }
  return [...pieces, bytes.subarray(start)];
}

/**
 * `fetch` gives a `FormData` a new random boundary each time, so its retry would be another request, and would pay or
 * count again. Here the boundary is a digest of the parts, which they cannot contain.
 */
export async function readRepeatable(input: RequestInfo | URL, init?: RequestInit): Promise<SiteRequest> {
  const request = await readRequest(input, init);
  const { headers } = request.base;
  const type = headers.get('content-type') ?? '';
  const random = type.startsWith(FORM_TYPE) ? type.slice(FORM_TYPE.length) : '';
  const isCallersOwn = init?.body && !(init.body instanceof FormData);
  if (!request.body || isCallersOwn || !/^[\w-]{16,70}$/.test(random)) return request;

  const bytes = new Uint8Array(await request.body.arrayBuffer());
  const pieces = splitAt(bytes, new TextEncoder().encode(`--${random}`));
  const joinedBy = (boundary: string) =>
    new Blob(pieces.flatMap((piece, index) => (index === 0 ? [piece] : [`--${boundary}`, piece])));
  const steady = toHex(await sha256(new Uint8Array(await joinedBy('').arrayBuffer())));
  headers.set('content-type', FORM_TYPE + steady);
  return { ...request, body: joinedBy(steady) };
}
