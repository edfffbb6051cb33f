/** Takes the proof off the front of a request's body. The envelope is that of Privacy Pass. */
import { BODILESS_METHODS } from '../../privacy-pass/site-request.ts';
import { takeToken } from '../../privacy-pass/transport.ts';
import { readBody } from '../../shared/http/http.ts';
import { decodeProof } from './wire.ts';

export interface Opened {
  /** `undefined` if it is malformed. */
  proof: ReturnType<typeof decodeProof> | undefined;
  /** As the holder made it, with its body unread. */
  request: Request;
  body: Uint8Array<ArrayBuffer>;
}

/** Each lives as long as its envelope. In Node, the signal of a request that was collected never aborts. */
const originals = /* @__PURE__ */ new WeakMap<Request, Request>();

function readProof(bytes: Uint8Array): Opened['proof'] {
  try {
    return decodeProof(bytes);
  } catch {
    return undefined;
  }
}

/** `undefined` if the request has no proof. */
export async function open(incoming: Request, maxBodyBytes: number): Promise<Opened | undefined> {
  const taken = await takeToken(incoming);
  if (!taken) return undefined;
  const { url, method, headers } = taken.request;
  const body = await readBody(taken.request, maxBodyBytes);
  const content = BODILESS_METHODS.includes(method) ? null : body;
  const request = new Request(url, { method, headers, body: content, signal: incoming.signal });
  originals.set(incoming, request);
  return { proof: readProof(taken.token), request, body };
}
