/**
 * An origin's word that a token is spent, which a proxy's own answer lacks.
 *
 * It is a directive of `Cache-Control`: caches ignore those that they do not know, and a page on another origin can
 * read that header whatever CORS exposes. It names the token, so that no stored response passes for a new one.
 */
import { directivesOf } from '../session/wire.ts';
import { toHex } from '../shared/modules/bytes.ts';
import type { Token } from './token.ts';

const NAMED_BYTES = 8;

/** Beside a receipt, this says that the site takes a token off the body before any route sees it, even a free one. */
export const UNWRAPS = 'pqveil-unwraps';

export function receiptFor({ nonce }: Token): string {
  return `pqveil-spent=${toHex(nonce.subarray(0, NAMED_BYTES))}`;
}

export function hasReceipt(response: Response, token: Token): boolean {
  return directivesOf(response).includes(receiptFor(token));
}
