// Stands between the browser and the demo's server, and fails as a real proxy or network would.
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';

/**
 * A status is answered in HTML, and `hang` is never answered: the server sees neither request. With `lose-reply` the
 * server acts, and the browser gets a network error. A challenge (401) is no act, so that one is let through.
 */
export type Fault = 429 | 502 | 503 | 'hang' | 'lose-reply';

/** A string or a pattern is looked for in a line such as `POST /api/polls/open?query`. */
export type Match = string | RegExp | ((request: Request) => boolean);

export interface FaultOptions {
  /** How many requests fail: 1 by default. With `Infinity`, they do until `stop()`. */
  times?: number;
  /** How many matching requests pass first. */
  skip?: number;
  /** Runs before the browser learns of the failure. */
  meanwhile?: () => Promise<void>;
}

export interface Outage {
  /** Resolves when the first request has met the fault. */
  reached: Promise<void>;
  stop(): void;
}

interface Rule extends Required<FaultOptions> {
  match: Match;
  fault: Fault;
  reach(): void;
}

function matches({ match, times }: Rule, request: Request): boolean {
  if (times <= 0) return false;
  if (typeof match === 'function') return match(request);
  const { pathname, search } = new URL(request.url);
  const line = `${request.method} ${pathname}${search}`;
  return typeof match === 'string' ? line.includes(match) : match.test(line);
}

/** A browser silently repeats a request whose connection just closes, but not one whose reply has two lengths. */
export function breakReply({ incoming }: HttpBindings): Response {
  incoming.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n');
  return RESPONSE_ALREADY_SENT;
}

export class FaultyProxy {
  readonly #rules: Rule[] = [];

  fail(match: Match, fault: Fault, options: FaultOptions = {}): Outage {
    const rule: Rule = { match, fault, times: 1, skip: 0, meanwhile: async () => {}, reach() {}, ...options };
    this.#rules.push(rule);
    return {
      reached: new Promise((resolve) => {
        rule.reach = resolve;
      }),
      stop() {
        rule.times = 0;
      },
    };
  }

  /** Gives nothing where the reply is lost. */
  async pass(request: Request, forward: () => Promise<Response | undefined>): Promise<Response | undefined> {
    const rule = this.#rules.find((each) => matches(each, request));
    if (!rule) return forward();
    const { fault } = rule;
    const reply = fault === 'lose-reply' ? await forward() : undefined;
    if (reply?.status === 401) return reply;
    if (rule.skip-- > 0 || rule.times-- <= 0) return fault === 'lose-reply' ? reply : forward();

    await rule.meanwhile();
    rule.reach();
    if (fault === 'lose-reply') return undefined;
    if (fault === 'hang') return new Promise(() => {});
    const headers = { 'Content-Type': 'text/html' };
    return new Response(`<html><body><h1>Error ${fault}</h1></body></html>`, { status: fault, headers });
  }
}
