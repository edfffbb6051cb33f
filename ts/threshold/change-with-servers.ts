/** Has servers rebuild, add or remove a party. */
import { invalid, named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { unlessAborted, unlessLate } from '../shared/checks/signal.ts';
import type { Fetch } from '../shared/http/http.ts';
import { unavailable } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS } from '../shared/links/machine.ts';
import { approvalFor, checkChange, type MembershipChange } from './change.ts';
import { ANSWER_TIMEOUT_MS, callServers } from './http-calls.ts';
import { indicesOf } from './members.ts';
import { Party } from './party.ts';
import type { ThresholdResults } from './request.ts';
import type { RunWithServersOptions } from './run-with-servers.ts';
import { addressOf, type Caller, checkCaller, type PartyAddress } from './servers.ts';
import { exchange, playWithServers, type Role } from './socket-calls.ts';
import { encodeCall, ID_BYTES, readAnswer } from './wire.ts';

type Outcome = ThresholdResults['refresh'];

/** What `changeMembers()` takes. */
export interface ChangeMembersOptions {
  /** As for a request. Every member of the new list must be among them. */
  servers: readonly (PartyAddress | null)[];
  /** What each member's operator has approved. */
  change: MembershipChange;
  /** The party that the caller plays, if one is a browser. */
  party?: Party | undefined;
  /** With `party`: its own user's approval. */
  approval?: string | undefined;
  /** As for `requestFromServers()`, or with `party` as for `runWithServers()`. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
  /** Without `party`. The default is the global one. */
  fetch?: Fetch | undefined;
}

function playChange(caller: Caller, party: Party, change: MembershipChange, approval: string | undefined) {
  const { index } = party;
  const role: Role = { index, play: (surroundings) => party.change({ change, approval, ...surroundings }) };
  const team = indicesOf(change.members).filter((member) => member !== index);
  return playWithServers(caller, role, team, { change }) as Promise<Outcome>;
}

/** Has every member of the new list run a change that its operator has approved. After a failure, call it again. */
export async function changeMembers(
  options: ChangeMembersOptions,
): Promise<{ keyId: string; epoch: number }> {
  const known = named('changeMembers()', options, [
    'servers',
    'change',
    'party',
    'approval',
    'timeoutMs',
    'signal',
    'fetch',
  ]);
  const { party, approval } = known;
  const change = checkChange(known.change);
  const fetcher = optionalFunction('fetch', known.fetch) ?? fetch;
  if (party === undefined && approval === undefined) {
    const caller = { ...checkCaller(known, ANSWER_TIMEOUT_MS), fetcher };
    return callServers(caller, indicesOf(change.members), { change }) as Promise<Outcome>;
  }
  if (!(party instanceof Party)) throw invalid('party', 'the Party whose approval is given', party);
  return playChange(checkCaller(known, DEFAULT_TIMEOUT_MS, party.index), party, change, approval);
}

/** The rebuild of party `own`, from the newest epoch that a server names. A server refuses one that it does not hold. */
async function proposeRebuild(caller: Caller, own: number): Promise<MembershipChange> {
  const { servers, timeoutMs, signal } = caller;
  const ending = new AbortController();
  async function ask(peer: number): Promise<MembershipChange> {
    const call = encodeCall(new Uint8Array(ID_BYTES), addressOf(servers, peer).credential, { status: true });
    const late = () => unavailable(peer, `did not answer within ${timeoutMs} ms.`);
    const text = await unlessLate(timeoutMs, exchange(caller, peer, call, ending.signal), late);
    return readAnswer(peer, text, ({ keyId, epoch, members }) =>
      checkChange({ operation: 'rebuild', keyId, epoch, members, newcomers: [own] } as MembershipChange),
    );
  }
  try {
    const changes = await unlessAborted(signal, () => Promise.all([...servers.keys()].map(ask)));
    if (changes.some(({ keyId }) => keyId !== changes[0].keyId))
      throw new PqveilError(
        'wrong-key',
        'The servers hold different keys. Check that the credentials are of one account.',
      );
    return changes.sort((a, b) => b.epoch - a.epoch)[0];
  } finally {
    ending.abort();
  }
}

/** Gets a browser its lost share back, if every server's `approveRebuild` hook agrees. After a failure, call it again. */
export async function rebuildWithServers(
  options: Omit<RunWithServersOptions, 'request'>,
): Promise<{ keyId: string; epoch: number }> {
  const known = named('rebuildWithServers()', options, ['party', 'servers', 'timeoutMs', 'signal']);
  const { party } = known;
  if (!(party instanceof Party)) throw invalid('party', 'a Party', party);
  const caller = checkCaller(known, DEFAULT_TIMEOUT_MS, party.index);
  const change = await proposeRebuild(caller, party.index);
  // A newcomer gives nothing away, so it can approve for itself.
  return playChange(caller, party, change, approvalFor(change));
}
