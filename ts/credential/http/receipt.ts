/**
 * A server's word that it accepted a proof, with the change of a spend. As in Privacy Pass it is a directive of
 * `Cache-Control`, which a page on another origin can read, and it names the proof.
 */
import { paidResponse } from '../../privacy-pass/paid-response.ts';
import { REDIRECTS } from '../../privacy-pass/told-redirect.ts';
import { directivesOf, type Pass } from '../../session/wire.ts';
import { fromHex, toHex } from '../../shared/modules/bytes.ts';

export interface Receipt {
  /** The handler's status, or `repeated` if the proof had been accepted before and the handler did not run. */
  status: number | 'repeated';
  change: Uint8Array | undefined;
}

const prefixFor = (nonce: string) => `pqveil-spent=${nonce.slice(0, 16)}.`;

/** A private copy of `response`. A redirect goes as 200, since a browser would hide its headers and so the change. */
export function withReceipt(
  response: Response,
  nonce: string,
  { status, change }: Receipt,
  isHeadInPost: boolean,
  session?: Pass,
): Response {
  const receipt = `${prefixFor(nonce)}${status}.${change ? toHex(change) : ''}`;
  const copy = paidResponse(response, receipt, isHeadInPost, session);
  if (!REDIRECTS.includes(copy.status)) return copy;
  copy.headers.append('access-control-expose-headers', 'location');
  return new Response(copy.body, { headers: copy.headers });
}

export function readReceipt(response: Response, nonce: string): Receipt | undefined {
  const prefix = prefixFor(nonce);
  const directives = directivesOf(response);
  const rest = directives.find((each) => each.startsWith(prefix))?.slice(prefix.length) ?? '';
  const [, status, change] = /^(\d{3}|repeated)\.((?:[\da-f]{2}){0,1024})$/.exec(rest) ?? [];
  if (!status) return undefined;
  return {
    status: status === 'repeated' ? status : Number(status),
    change: change ? fromHex(change) : undefined,
  };
}
