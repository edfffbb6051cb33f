/** Takes a call from its text to its answer: the hook first, and then the protocol. */
import { PqveilError } from '../../shared/checks/error.ts';
import { checkNotAborted, unlessAborted, unlessLate } from '../../shared/checks/signal.ts';
import type { Link } from '../../shared/links/link.ts';
import { approvalFor, type MembershipChange } from '../change.ts';
import type { ShareStore } from '../keeper.ts';
import { Party } from '../party.ts';
import { checkExport, checkRequest, type ThresholdResult } from '../request.ts';
import { type Call, decodeCall, encodeFailure, PING, PONG, STATUSES, toJson } from '../wire.ts';
import { checkParticipants, givesBrowserShare, rebuildsBrowserAlone, statusOf } from './admission.ts';
import type { Channel } from './channel.ts';
import type { PartyCall, Settings } from './options.ts';
import type { Peers } from './peers.ts';
import { Workload } from './workload.ts';

/** Runs of the hook at once. The limit on connections does not bound them, since a hook outlasts a caller who leaves. */
const MAX_DECISIONS = 256;

export interface Answer {
  status: number;
  json: string;
}

/** What the operator's code has decided of a call. */
interface Decision {
  party: Party;
  approval: string | undefined;
}

function forCaller(cause: unknown): PqveilError {
  if (cause instanceof PqveilError) {
    const { code, peer } = cause;
    if (code in STATUSES || code === 'aborted') return cause;
    if (peer !== undefined)
      return new PqveilError('inconsistent-peer', `Party ${peer} sent a bad message (${code}).`, {
        cause,
        peer,
      });
  }
  return new PqveilError('internal', 'The party failed.', { cause });
}

function unapproved(settings: Settings, change: MembershipChange): PqveilError {
  const hint = givesBrowserShare(settings, change)
    ? " A browser's share needs its approveRebuild hook to agree."
    : '';
  return new PqveilError('forbidden', `Its operator has not approved this ${change.operation}.${hint}`);
}

const UNREADABLE = ['malformed', 'truncated', 'wrong-kind', 'unknown-scheme'];

/** The call has been checked, so what is unreadable and from no peer is the stored share. */
function blameStore(cause: PqveilError): never {
  if (!UNREADABLE.includes(cause.code) || cause.peer !== undefined) throw cause;
  throw new PqveilError('storage-failed', 'Its stored share is damaged. Rebuild this party.', { cause });
}

export class Calls {
  readonly #settings: Settings;
  readonly #peers: Peers;
  readonly #parties = new WeakMap<ShareStore, Promise<Party>>();
  readonly #workload = new Workload();
  #decisions = 0;

  constructor(settings: Settings, peers: Peers) {
    this.#settings = settings;
    this.#peers = peers;
  }

  /** The one party of a store. */
  partyOf(store: ShareStore): Promise<Party> {
    const { index, allowExport } = this.#settings;
    const party = this.#parties.get(store) ?? Party.open({ index, store, allowExport });
    party.catch(() => this.#parties.delete(store));
    if (Object(store) === store) this.#parties.set(store, party);
    return party;
  }

  /** `signal` aborts if the caller goes. One who plays a party gets its channel from `admit`, once it is authorised. */
  async answer(text: string, signal: AbortSignal, admit?: () => Channel): Promise<Answer> {
    if (text === PING) return { status: 200, json: PONG };
    try {
      const call = decodeCall(text);
      const decision = await this.#authorize(call, signal);
      const { party, approval } = decision;
      checkNotAborted(signal);
      if (call.parties.length === 0) return { status: 200, json: toJson({ result: statusOf(party) }) };
      // The party would refuse too, but only after the peers had been dialled.
      checkExport(call.request, this.#settings.allowExport, party.index);
      if (call.change && approval === undefined) throw unapproved(this.#settings, call.change);
      checkParticipants(this.#settings, call, party);
      const result = await this.#workload.admit(call, () =>
        this.#run(decision, call, signal, admit).catch(blameStore),
      );
      return { status: 200, json: toJson({ result }) };
    } catch (error) {
      return this.refusal(error);
    }
  }

  refusal(cause: unknown): Answer {
    const error = forCaller(cause);
    // A stranger can cause a refusal, so a failing `onError` must not end the process.
    (async () => this.#settings.onError(error))().catch(console.error);
    return { status: STATUSES[error.code] ?? 500, json: encodeFailure(error) };
  }

  /** Resolves once the requests in flight have ended. */
  ended(): Promise<void> {
    return this.#workload.ended();
  }

  async #authorize({ request, credential, change }: Call, signal: AbortSignal): Promise<Decision> {
    const { authorize, store, browser, timeoutMs } = this.#settings;
    // A copy, so that no hook can change what runs.
    const shown: PartyCall = { request: checkRequest(request), credential, party: browser };
    const decide = async () => {
      try {
        // A caller who has gone, as all have after `close()`, gets no store opened.
        if ((await authorize(shown)) !== true || signal.aborted) return undefined;
        const approval = change && (await this.#approval(change, shown));
        if (signal.aborted) return undefined;
        return {
          approval,
          party: await this.partyOf(typeof store === 'function' ? await store(shown) : store),
        };
      } catch (cause) {
        // Its message is for the operator: the caller may be anyone.
        throw new PqveilError('internal', "The party's hook or store failed.", { cause });
      }
    };
    const late = () => new PqveilError('peer-unavailable', `Its hook did not decide within ${timeoutMs} ms.`);
    const decision = unlessAborted(signal, () => this.#counted(decide));
    const allowed = await unlessLate(timeoutMs, decision, late);
    if (allowed) return allowed;
    throw new PqveilError('forbidden', 'This credential does not allow this request.');
  }

  /** No hook is shown the caller's change, so none can turn it into an approval by mistake. */
  async #approval(change: MembershipChange, shown: PartyCall): Promise<string | undefined> {
    const { approval, approveRebuild } = this.#settings;
    const operators = () => (typeof approval === 'function' ? approval(shown) : approval);
    if (!givesBrowserShare(this.#settings, change)) return operators();
    const text = rebuildsBrowserAlone(this.#settings, change) ? approvalFor(change) : await operators();
    return text !== undefined && (await approveRebuild?.(shown)) === true ? text : undefined;
  }

  /** A decision keeps its place until it ends or is late. */
  async #counted<T>(decide: () => Promise<T>): Promise<T> {
    if (this.#decisions >= MAX_DECISIONS)
      throw new PqveilError('busy', 'Too many calls are waiting for the hook. Try again.');
    this.#decisions++;
    const decision = decide();
    let timer: NodeJS.Timeout;
    new Promise((free) => {
      timer = setTimeout(free, this.#settings.timeoutMs).unref();
      decision.then(free, free);
    }).then(() => {
      clearTimeout(timer);
      this.#decisions--;
    });
    return decision;
  }

  async #run(
    { party, approval }: Decision,
    call: Call,
    signal: AbortSignal,
    admit?: () => Channel,
  ): Promise<ThresholdResult> {
    const { index, browser, members, timeoutMs } = this.#settings;
    const { id, request, parties, change } = call;
    const ending = new AbortController();
    const channels: Channel[] = [];
    for (const peer of parties.filter((each) => each !== index))
      channels[peer] = peer === browser ? (admit?.() as Channel) : this.#peers.open(peer, id, ending.signal);
    const link: Link = {
      send: (peer, message) => channels[peer].send(message),
      receive: (peer) => channels[peer].receive(),
      close: () => ending.abort(),
    };
    const surroundings = { link, members, timeoutMs, signal };
    if (change) return party.change({ change, approval, ...surroundings });
    return party.run({ request, parties, ...surroundings });
  }
}
