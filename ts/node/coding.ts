/**
 * Middleware often builds a new `Response` from a fetched one, with its decoded body and its `Content-Encoding`. Only
 * the bytes then tell it from one that the handler has compressed.
 */
import { brotliDecompressSync, constants, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';

/** The input may end anywhere, and the output is not wanted. */
const ZLIB = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: 1024 };
const BROTLI = { ...ZLIB, finishFlush: constants.BROTLI_OPERATION_FLUSH };
/** A frame, or one that is skipped (RFC 8878, section 3.1). Node 20 has no decoder to ask. */
const ZSTD_MAGIC = /^(28b52ffd|5.2a4d18)/;

function accepts(
  decode: (bytes: Buffer, options: object) => Buffer,
  start: Buffer,
  options: object,
): boolean {
  try {
    decode(start, options);
    return true;
  } catch (error) {
    return Object(error).code === 'ERR_BUFFER_TOO_LARGE';
  }
}

/** @internal False only if no client could decode a body that begins with `start`. */
export function couldBeEncoded(contentEncoding: string, start: Buffer): boolean {
  // The last coding is the outermost.
  switch (contentEncoding.split(',').at(-1)?.trim().toLowerCase()) {
    case 'gzip':
    case 'x-gzip':
      return accepts(gunzipSync, start, ZLIB);
    case 'deflate':
      return accepts(inflateSync, start, ZLIB) || accepts(inflateRawSync, start, ZLIB);
    case 'br':
      return accepts(brotliDecompressSync, start, BROTLI);
    case 'zstd':
      return start.length < 4 || ZSTD_MAGIC.test(start.toString('hex', 0, 4));
    default:
      return true;
  }
}
