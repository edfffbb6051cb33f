/** Hono chooses a request's routes before any middleware runs, so a GET that came as a POST is dispatched again. */
import { openEnvelope } from '../privacy-pass/open-envelope.ts';
import { envelopeOf } from '../privacy-pass/transport.ts';
import { invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { type HonoApp, type HonoContext, type HonoMiddleware, replaceResponse } from './context.ts';

/** @internal Stands for the envelope from which a request's token was moved to `Authorization`. */
export interface Carrier {
  /** The body of a HEAD's refusal, which its client needs and Hono drops. */
  refusal?: ArrayBuffer;
}

const ofRequest = /* @__PURE__ */ new WeakMap<Request, Carrier>();
/** Has every context that `restoreMethod()` has seen. */
const ofContext = /* @__PURE__ */ new WeakMap<HonoContext, Carrier | undefined>();

/** @internal Throws for every request, and not only for those that would be misrouted, if the app lacks the middleware. */
export function carrierOf(context: HonoContext): Carrier | undefined {
  if (ofContext.has(context)) return ofContext.get(context);
  throw new PqveilError(
    'invalid-argument',
    'A GET with a token may arrive as a POST. Put app.use(restoreMethod(app)) of pqveil/hono before protect().',
  );
}

/** Hono throws where the platform has none. */
function executionOf(context: HonoContext): unknown {
  try {
    return context.executionCtx;
  } catch {
    return undefined;
  }
}

/**
 * Gives every route, guarded or free, the method and the body that a request had before its token. Mount it first, on
 * the outermost `app`.
 */
export function restoreMethod(app: HonoApp): HonoMiddleware {
  if (typeof app?.fetch !== 'function') throw invalid('The app', 'a Hono', app);
  return async (context, next) => {
    const { raw } = context.req;
    const envelope = envelopeOf(raw);
    if (!envelope) {
      ofContext.set(context, ofContext.get(context) ?? ofRequest.get(raw));
      return next();
    }
    const opened = await openEnvelope(raw);
    if (!opened.ok) return replaceResponse(context, opened.response);
    const { request, authorization } = opened;
    request.headers.set('authorization', authorization);
    const { method } = envelope;
    const carrier: Carrier = {};
    if (!method) {
      context.req.raw = request;
      ofContext.set(context, carrier);
      return next();
    }
    ofRequest.set(request, carrier);
    const response = await app.fetch(request, context.env as never, executionOf(context) as never);
    if (method === 'GET') return replaceResponse(context, response);
    // The client of a POST would wait for any length that is announced.
    const headers = new Headers(response.headers);
    headers.delete('content-length');
    replaceResponse(context, new Response(carrier.refusal, { status: response.status, headers }));
  };
}
