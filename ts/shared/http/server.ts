/** How the package's HTTP servers refuse, and the paths that they can have. */
import { PqveilError, type PqveilErrorCode } from '../checks/error.ts';
import type { Handler } from './http.ts';

export const NO_STORE = { 'cache-control': 'no-store' };

/** Whether a URL would have exactly this path. Any other could never be matched, or would name another host. */
export function isPlainPath(path: string): boolean {
  return /^\/(?![/\\])\S*$/.test(path) && new URL(path, 'https://issuer.invalid').pathname === path;
}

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
