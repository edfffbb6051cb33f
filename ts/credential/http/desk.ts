/** What an issuer and a seller of balances share: a directory, the keys, and one address that offers and issues. */
import { string } from '../../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
import { type Handler, mediaTypeOf, readBody } from '../../shared/http/http.ts';
import { answeringErrors, isPlainPath, NO_STORE } from '../../shared/http/server.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import type { InForce, Listed } from './keys.ts';
import { decodeFrame, digestOf, type Fields, MAX_MESSAGE_BYTES, MEDIA_TYPES } from './wire.ts';

/** A holder's message. `bytes` is its request for a credential or a balance, and is empty until it has an offer. */
export interface Application<Entry> {
  request: Request;
  entry: Entry;
  fields: Fields;
  bytes: Uint8Array;
}

const STATUSES: Partial<Record<PqveilErrorCode, number>> = {
  'read-failed': 400,
  forbidden: 403,
  'wrong-holder': 409,
  'too-large': 413,
  malformed: 422,
  truncated: 422,
  'wrong-key': 422,
  'invalid-request': 422,
  'rate-limited': 429,
  busy: 503,
};

/** Anyone should be able to compare these with what they were given. */
const PUBLIC = { 'access-control-allow-origin': '*' };

/** The reply that offers `terms`, unless they are those that the holder made its request for. */
export async function offerUnlessTaken(fields: Fields, terms: object): Promise<object | undefined> {
  const id = toHex(await digestOf('offer', JSON.stringify(terms)));
  return fields.offerId === id ? undefined : { offer: { id, ...terms } };
}

/** Runs `issue` on a holder's bytes, of which any fault is the holder's. */
export function onHoldersBytes<T>(issue: () => T): T {
  try {
    return issue();
  } catch (error) {
    const { code, message } = error as PqveilError;
    const isParsing = ['wrong-kind', 'wrong-scheme', 'unsupported-version'].includes(code);
    throw isParsing ? new PqveilError('invalid-request', message) : error;
  }
}

export function createDesk<Entry extends Listed>(
  path: string,
  keys: InForce<Entry>,
  answer: (application: Application<Entry>) => Promise<object>,
): Handler {
  if (!isPlainPath(string('path', path)) || path.endsWith('/'))
    throw new PqveilError('invalid-argument', 'path must be like "/credentials", with no slash at its end.');

  async function directory(): Promise<Response> {
    const listed = (await keys()).map(({ publicKey: { keyId }, notAfter }) => ({
      keyId,
      notAfter: notAfter && Math.floor(notAfter.getTime() / 1000),
    }));
    return Response.json({ keys: listed }, { headers: { ...PUBLIC, ...NO_STORE } });
  }

  async function key(keyId: string): Promise<Response> {
    const entry = (await keys()).find(({ publicKey }) => publicKey.keyId === keyId);
    if (!entry) return new Response(null, { status: 404, headers: { ...PUBLIC, ...NO_STORE } });
    const headers = {
      ...PUBLIC,
      'cache-control': 'max-age=86400',
      'content-type': 'application/octet-stream',
    };
    return new Response(new Uint8Array(entry.publicKey.toBytes()), { headers });
  }

  async function issue(request: Request, inForce: Entry[]): Promise<Response> {
    const { fields, bytes } = decodeFrame('request', await readBody(request, MAX_MESSAGE_BYTES));
    const entry = inForce.find(({ publicKey }) => publicKey.keyId === fields.keyId);
    if (!entry)
      throw new PqveilError('wrong-key', 'The request is for no key that is in force. Start again.');
    return Response.json(await answer({ request, entry, fields, bytes }), { headers: NO_STORE });
  }

  return async (request) => {
    const { pathname } = new URL(request.url);
    const isKey = pathname.startsWith(`${path}/keys/`);
    if (!isKey && pathname !== path) return new Response(null, { status: 404 });
    const allowed = isKey ? ['GET', 'HEAD'] : ['GET', 'HEAD', 'POST'];
    if (!allowed.includes(request.method))
      return new Response(null, { status: 405, headers: { allow: allowed.join(', ') } });
    if (isKey) return key(pathname.slice(`${path}/keys/`.length));
    if (request.method !== 'POST') return directory();
    if (mediaTypeOf(request) !== MEDIA_TYPES.issuance)
      return new Response(null, { status: 415, headers: { accept: MEDIA_TYPES.issuance } });
    // Read first, so that a faulty schedule is thrown as the server's error and not blamed on the holder.
    const inForce = await keys();
    return answeringErrors(STATUSES, () => issue(request, inForce))(request);
  };
}
