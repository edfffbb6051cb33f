import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Admitter, type Charging, type Guard, passedBy, readGuard } from '../middleware/guard.ts';
import { droppedSignal } from '../node/exchange.ts';
import { badRequest, checkUnread, toRequest } from '../node/request.ts';
import { discardBody, writeResponse } from '../node/response.ts';
import { openEnvelope } from '../privacy-pass/open-envelope.ts';
import { BODILESS_METHODS } from '../privacy-pass/site-request.ts';
import type { Envelope } from '../privacy-pass/transport.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { type Arrival, arrivalOf, replaceHeaders, unwrap } from './arrival.ts';
import { amendHead, beforeHead } from './before-head.ts';
import { BorrowedBody } from './borrowed-body.ts';
import { hasDotSegment, isRoutedByMethod } from './routes.ts';

/** What `app.use()` and a route take. The arguments are described, so that no one needs Express's types. */
export type ExpressMiddleware = (
  request: { rawHeaders: string[] },
  response: { statusCode: number },
  next: (error?: unknown) => void,
) => void;

type Outgoing = ServerResponse & { locals?: Record<string, unknown> };

/** Every request that `restoreMethod()` has seen. */
const restored = new WeakSet<IncomingMessage>();
/** Those whose token it has moved from the body to `Authorization`, with the method that each came with. */
const moved = new WeakMap<IncomingMessage, string>();

/** Gives every route, guarded or free, the method and the body that a request had before its token. Mount it first. */
export function restoreMethod(): ExpressMiddleware {
  return (request, response, next) => {
    const incoming = request as IncomingMessage;
    const arrival = BODILESS_METHODS.includes(incoming.method ?? '') ? undefined : arrivalOf(incoming);
    restored.add(incoming);
    if (!arrival?.envelope) return next();
    moveToken(incoming, response as ServerResponse, arrival).then((mayGoOn) => mayGoOn && next(), next);
  };
}

async function refuse(outgoing: ServerResponse, response: Response): Promise<false> {
  outgoing.once('finish', () => discardBody(outgoing.req));
  // A refusal is in memory, so this fails only if the client has gone.
  await writeResponse(response, outgoing).catch(() => outgoing.destroy());
  return false;
}

/** Lends a request to `judge`, and gives back its body without any token. Without a result, it has been refused. */
async function lend<Accepted extends { ok: true }>(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { method, headers, envelope }: Arrival,
  judge: (request: Request) => Promise<Accepted | { ok: false; response: Response }>,
): Promise<Accepted | false> {
  checkUnread(incoming);
  const body = new BorrowedBody(incoming, headers);
  let sent: Request;
  try {
    const content = BODILESS_METHODS.includes(method) ? {} : { body: body.lend() };
    sent = toRequest(incoming, droppedSignal(outgoing), { method, headers, ...content });
  } catch {
    return refuse(outgoing, badRequest());
  }
  // Node discards what is left of a body only if nobody has begun to read it.
  outgoing.once('finish', () => incoming.readableFlowing === null && incoming.resume());

  const verdict = await judge(sent).catch((error: unknown) => {
    body.giveBack(0);
    throw error;
  });
  if (!verdict.ok) {
    body.giveBack(Infinity);
    // The refusal of a HEAD that came as a POST keeps its body, which has the challenge.
    incoming.method = moved.get(incoming) ?? method;
    return refuse(outgoing, verdict.response);
  }
  body.giveBack(envelope?.length ?? 0);
  return verdict;
}

/** Says whether the request may go on. If not, it has been answered. */
async function moveToken(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  arrival: Arrival,
): Promise<boolean> {
  const opened = await lend(incoming, outgoing, arrival, openEnvelope);
  if (!opened) return false;
  unwrap(incoming, outgoing, arrival.envelope as Envelope);
  replaceHeaders(incoming, { authorization: opened.authorization });
  moved.set(incoming, arrival.method);
  return true;
}

/** Says whether the request may go on. If not, it has been answered. */
async function pass(incoming: IncomingMessage, outgoing: Outgoing, { admit }: Admitter): Promise<boolean> {
  if (hasDotSegment(incoming)) return refuse(outgoing, badRequest());
  const arrival = arrivalOf(incoming);
  const admission = await lend(incoming, outgoing, arrival, admit);
  if (!admission) return false;
  const { ok, request, respond, ...facts } = admission;
  if (arrival.envelope) unwrap(incoming, outgoing, arrival.envelope);
  if (moved.delete(incoming)) replaceHeaders(incoming, { authorization: undefined });
  // The last to be added runs first. It takes the length off a HEAD's answer, which `unwrap()` then sets to 0.
  beforeHead(outgoing, () => amendHead(outgoing, respond));
  outgoing.locals ??= {};
  outgoing.locals.pqveil = facts;
  return true;
}

/** Lets through each request with a valid token or showing, and puts what was learned in `res.locals.pqveil`. */
export function protect(guard: Guard): ExpressMiddleware;
/** Lets through each request that pays the `charge`, and puts the payment in `res.locals.pqveil`. */
export function protect<Charge>(server: Charging<Charge>, charge: NoInfer<Charge>): ExpressMiddleware;
export function protect(guard: Guard | Charging<unknown>, charge?: unknown): ExpressMiddleware {
  const admitter = readGuard(guard, charge);
  return function middleware(request, response, next) {
    const incoming = request as IncomingMessage;
    const passed = passedBy(incoming);
    if (passed.has(admitter.identity)) return next();
    if (!restored.has(incoming) && isRoutedByMethod(incoming, middleware)) {
      // Said at the first request, and before a token is spent on a route that it could not reach.
      if (BODILESS_METHODS.includes(incoming.method ?? '')) {
        const message =
          'A GET with a token may arrive as a POST. Put app.use(restoreMethod()) of pqveil/express before the routes.';
        return next(new PqveilError('invalid-argument', message));
      }
      if (arrivalOf(incoming).envelope?.method) return next('route');
    }
    pass(incoming, response as Outgoing, admitter).then((mayGoOn) => {
      if (!mayGoOn) return;
      passed.add(admitter.identity);
      next();
    }, next);
  };
}
