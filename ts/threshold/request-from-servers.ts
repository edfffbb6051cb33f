import { named, optionalFunction } from '../shared/checks/arguments.ts';
import type { Fetch } from '../shared/http/http.ts';
import type { AgreedResult } from './answers.ts';
import { withServersThatAnswer } from './choose.ts';
import { ANSWER_TIMEOUT_MS, callServers, post } from './http-calls.ts';
import { checkRequest, type ThresholdRequest } from './request.ts';
import { checkCaller, type PartyAddress } from './servers.ts';
import { PING } from './wire.ts';

/** What `requestFromServers()` takes. */
export interface RequestFromServersOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** Three to seven, by index, with `null` where there is no party. */
  servers: readonly (PartyAddress | null)[];
  /** What the parties are to do. */
  request: R;
  /** How many milliseconds to wait for the answers of each attempt. The default is 120,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
  /** The default is the global one. */
  fetch?: Fetch | undefined;
}

/** Has three servers that answer run a request, or all a set-up or a refresh, and checks that their answers agree. */
export async function requestFromServers<const R extends ThresholdRequest>(
  options: RequestFromServersOptions<R>,
): Promise<AgreedResult<R>> {
  const known = named('requestFromServers()', options, [
    'servers',
    'request',
    'timeoutMs',
    'signal',
    'fetch',
  ]);
  const request = checkRequest(known.request);
  const fetcher = optionalFunction('fetch', known.fetch) ?? fetch;
  const caller = { ...checkCaller(known, ANSWER_TIMEOUT_MS), fetcher };
  return withServersThatAnswer({
    ...caller,
    size: 'users' in request ? 3 : caller.servers.size,
    ping: (peer, end) => post(caller, peer, PING, end),
    attempt: (parties, hearing) => callServers(caller, parties, { request, parties }, hearing),
  }) as Promise<AgreedResult<R>>;
}
