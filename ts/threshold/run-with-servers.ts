import { invalid, named } from '../shared/checks/arguments.ts';
import { DEFAULT_TIMEOUT_MS } from '../shared/links/machine.ts';
import type { AgreedResult } from './answers.ts';
import { withServersThatAnswer } from './choose.ts';
import { Party } from './party.ts';
import { checkRequest, type ThresholdRequest } from './request.ts';
import { checkCaller, type PartyAddress } from './servers.ts';
import { exchange, playWithServers, type Role } from './socket-calls.ts';
import { PING } from './wire.ts';

/** What `runWithServers()` takes. */
export interface RunWithServersOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** The party that the caller plays. */
  party: Party;
  /** The other parties in the order of their indices, with `null` where there is no party. */
  servers: readonly (PartyAddress | null)[];
  /** What the parties are to do. */
  request: R;
  /** How many milliseconds to wait for each message. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** Plays one party of a request, with servers that answer as the others, and checks that the answers agree. */
export async function runWithServers<const R extends ThresholdRequest>(
  options: RunWithServersOptions<R>,
): Promise<AgreedResult<R>> {
  const known = named('runWithServers()', options, ['party', 'servers', 'request', 'timeoutMs', 'signal']);
  const { party } = known;
  if (!(party instanceof Party)) throw invalid('party', 'a Party', party);
  const { index } = party;
  const request = checkRequest(known.request);
  const caller = checkCaller(known, DEFAULT_TIMEOUT_MS, index);
  return withServersThatAnswer({
    ...caller,
    size: 'users' in request ? 2 : caller.servers.size,
    ping: (peer, end) => exchange(caller, peer, PING, end),
    attempt(team, hearing) {
      const parties = [...team, index];
      const role: Role = { index, play: (surroundings) => party.run({ request, parties, ...surroundings }) };
      return playWithServers(caller, role, team, { request, parties }, hearing);
    },
  }) as Promise<AgreedResult<R>>;
}
