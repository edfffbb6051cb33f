/** Takes a call from its text to its answer: the hook first, and then the protocol. */
import { PqveilError } from '../../shared/checks/error.ts';
import { checkNotAborted, unlessAborted, unlessLate } from '../../shared/checks/signal.ts';
import type { Link } from '../../shared/links/link.ts';
import type { ShareStore } from '../keeper.ts';
import { Party } from '../party.ts';
import { checkExport, checkRequest, type ThresholdResult } from '../request.ts';
import { type Call, decodeCall, encodeFailure, STATUSES, toJson } from '../wire.ts';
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
    try {
      const call = decodeCall(text);
      const party = await this.#authorize(call, signal);
      checkNotAborted(signal);
      // `run()` would refuse too, but only after the peers had been dialled.
      checkExport(call.request, this.#settings.allowExport, party.index);
      const result = await this.#workload.admit(call, () => this.#run(party, call, signal, admit));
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

  async #authorize({ request, credential }: Call, signal: AbortSignal): Promise<Party> {
    const { authorize, store, browser, timeoutMs } = this.#settings;
    // A copy, so that no hook can change what runs.
    const shown: PartyCall = { request: checkRequest(request), credential, party: browser };
    const decide = async () => {
      try {
        // A caller who has gone, as all have after `close()`, gets no store opened.
        if ((await authorize(shown)) !== true || signal.aborted) return undefined;
        return await this.partyOf(typeof store === 'function' ? await store(shown) : store);
      } catch (cause) {
        // Its message is for the operator: the caller may be anyone.
        throw new PqveilError('internal', "The party's hook or store failed.", { cause });
      }
    };
    const late = () => new PqveilError('peer-unavailable', `Its hook did not decide within ${timeoutMs} ms.`);
    const decision = unlessAborted(signal, () => this.#counted(decide));
    const party = await unlessLate(timeoutMs, decision, late);
    if (party) return party;
    throw new PqveilError('forbidden', 'This credential does not allow this request.');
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

  async #run(party: Party, call: Call, signal: AbortSignal, admit?: () => Channel): Promise<ThresholdResult> {
    const { index, browser, timeoutMs } = this.#settings;
    const ending = new AbortController();
    const channels = [0, 1, 2].map((peer) => {
      if (peer === index) return undefined;
      return peer === browser ? admit?.() : this.#peers.open(peer, call.id, ending.signal);
    }) as Channel[];
    const link: Link = {
      send: (peer, message) => channels[peer].send(message),
      receive: (peer) => channels[peer].receive(),
      close: () => ending.abort(),
    };
    return party.run({ request: call.request, link, timeoutMs, signal });
  }
}
