/** How the package's HTTP servers refuse. */
import { PqveilError, type PqveilErrorCode } from '../checks/error.ts';
import type { Handler } from './http.ts';

export const NO_STORE = { 'cache-control': 'no-store' };

export function errorResponse(
  { code, message, retryAfter }: PqveilError,
  status: number,
  more: Record<string, string> = {},
): Response {
  const headers = new Headers({ ...NO_STORE, ...more });
  if (retryAfter !== undefined) headers.set('retry-after', String(Math.ceil(retryAfter)));
  return Response.json({ code, message, retryAfter }, { status, headers });
}

/** Answers the errors that have `statuses`. Any other is the server's own, and is thrown. */
export function answeringErrors(
  statuses: Partial<Record<PqveilErrorCode, number>>,
  handler: Handler,
): Handler {
  return (request) =>
    handler(request).catch((error: unknown) => {
      const status = error instanceof PqveilError ? statuses[error.code] : undefined;
      if (status === undefined) throw error;
      return errorResponse(error as PqveilError, status);
    });
}
