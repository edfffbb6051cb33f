/** What is used of Hono, spelled out so that nobody else needs its types. */

/** What is used of a `Context`. */
export interface HonoContext {
  req: { raw: Request };
  get res(): Response;
  set res(response: Response | undefined);
  finalized: boolean;
  env: unknown;
  readonly executionCtx: unknown;
  set(key: never, value: never): void;
  newResponse(body: ReadableStream | null, init: Response): Response;
}

/** What is used of a `Hono`. */
export interface HonoApp {
  fetch(request: Request, env?: never, executionCtx?: never): Response | Promise<Response>;
}

/** What `app.use()` and a route take. */
export type HonoMiddleware = (context: HonoContext, next: () => Promise<void>) => Promise<void>;

/** @internal A plain assignment would copy the headers of the old response over those of the new. */
export function replaceResponse(context: HonoContext, response: Response): void {
  context.res = undefined;
  context.res = response;
}
