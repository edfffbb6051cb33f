/** Passing on a response that may have come from `fetch`, which decodes a body and leaves its headers as they were. */

const DECODED = ['gzip', 'x-gzip', 'deflate', 'br'];
/** They describe the bytes that were sent, and not the decoded ones. */
const OF_ENCODED_BYTES = ['content-encoding', 'content-length', 'content-digest', 'repr-digest'];
/** RFC 9110, section 7.6.1. */
const OF_ONE_CONNECTION = [
  'connection',
  'keep-alive',
  'proxy-connection',
  'te',
  'transfer-encoding',
  'upgrade',
];

function listOf(headers: Headers, name: string): string[] {
  return (headers.get(name) ?? '').split(',').map((item) => item.trim().toLowerCase());
}

/** Node's `fetch` is undici's, which knows zstd from 7.11 on. */
function fetchDecodes(coding: string): boolean {
  if (coding !== 'zstd') return DECODED.includes(coding);
  const { process } = globalThis as { process?: { versions?: { undici?: string } } };
  return !/^([0-6]|7\.(\d|10))\./.test(process?.versions?.undici ?? '');
}

/** Removes the headers that concern only the connection on which they came. */
export function dropConnectionHeaders(headers: Headers): void {
  const unwanted = [...OF_ONE_CONNECTION, ...listOf(headers, 'connection')];
  for (const name of [...headers.keys()]) if (unwanted.includes(name)) headers.delete(name);
}

/** Makes an encoded body's headers true of the decoded one. */
export function dropCoding(headers: Headers): void {
  for (const name of OF_ENCODED_BYTES) headers.delete(name);
  const tag = headers.get('etag');
  if (tag?.startsWith('"')) headers.set('etag', `W/${tag}`);
}

/**
 * A copy of a response's headers that is true of its `body`. Use it to build one response from another, since the new
 * one no longer shows that it was fetched.
 */
export function headersToPassOn(response: Response): Headers {
  const headers = new Headers(response.headers);
  // Only `fetch` gives a response a URL.
  if (!response.url) return headers;
  dropConnectionHeaders(headers);
  // With one coding that it does not know, `fetch` decodes nothing.
  if (listOf(headers, 'content-encoding').every(fetchDecodes)) dropCoding(headers);
  return headers;
}
