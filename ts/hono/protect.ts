import { type Charging, type Guard, passedBy, readGuard } from '../middleware/guard.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { errorResponse } from '../shared/http/server.ts';
import { type HonoContext, type HonoMiddleware, replaceResponse } from './context.ts';
import { carrierOf } from './restore-method.ts';

/** Hono gives the app's `onError` only an `Error`, and only once. It would answer anything else with no receipt. */
async function responseOf(context: HonoContext, next: () => Promise<void>): Promise<Response> {
  try {
    await next();
    if (context.finalized) return context.res;
    throw new PqveilError('invalid-argument', 'A handler behind protect() returned no Response.');
  } catch (error) {
    console.error(error);
    return errorResponse(new PqveilError('http-error', 'The handler failed.'), 500);
  }
}

/** Lets through each request with a valid token or showing, and puts what was learned in `c.get('pqveil')`. */
export function protect(guard: Guard): HonoMiddleware;
/** Lets through each request that pays the `charge`, and puts the payment in `c.get('pqveil')`. */
export function protect<Charge>(server: Charging<Charge>, charge: NoInfer<Charge>): HonoMiddleware;
export function protect(guard: Guard | Charging<unknown>, charge?: unknown): HonoMiddleware {
  const { admit, identity } = readGuard(guard, charge);
  return async (context, next) => {
    const carrier = carrierOf(context);
    const passed = passedBy(context);
    if (passed.has(identity)) return next();

    const admission = await admit(context.req.raw);
    if (!admission.ok) {
      const { response } = admission;
      if (carrier && context.req.raw.method === 'HEAD')
        carrier.refusal = await response.clone().arrayBuffer();
      // This keeps the headers that middleware in front has set, such as those of CORS.
      return replaceResponse(context, context.newResponse(response.body, response));
    }
    const { ok, request, respond, ...facts } = admission;
    passed.add(identity);
    // As after an envelope, the routes and any other guard find no token.
    if (carrier) request.headers.delete('authorization');
    context.req.raw = request;
    context.set('pqveil' as never, facts as never);
    replaceResponse(context, respond(await responseOf(context, next)));
  };
}
