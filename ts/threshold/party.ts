import type { Results } from '../../wasm/threshold.js';
import { checkInternal, flag, INTERNAL, invalid, named } from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { milliseconds, optionalSignal } from '../shared/checks/signal.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping } from '../shared/keys/secret.ts';
import { checkLink, closeLink, type Link } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS, runMachine } from '../shared/links/machine.ts';
import { concat, fromHex, toHex } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';
import type { Reply } from '../shared/modules/reply.ts';
import { CHANGES, checkApproved, checkChange, type MembershipChange } from './change.ts';
import { Keeper, type ShareStore, type Visit } from './keeper.ts';
import {
  checkIndex,
  checkIndices,
  checkMembers,
  encodeMembers,
  indicesOf,
  type Member,
  onLink,
  refusal,
  SERVING,
} from './members.ts';
import { loader, type ThresholdGlue, type ThresholdInstance } from './module.ts';
import {
  checkExport,
  checkRequest,
  OPERATIONS,
  type ThresholdRequest,
  type ThresholdResult,
} from './request.ts';
import { type Epoch, readStatus, type ShareStatus } from './status.ts';

/** What `Party.open()` takes. */
export interface OpenPartyOptions {
  /** Which party it is, from 0 to 6. */
  index: number;
  /** Where its share lives. */
  store: ShareStore;
  /** Whether this party takes part in an export, which needs all three that serve it. The default is `false`. */
  allowExport?: boolean | undefined;
}

/** What `Party.run()` takes. */
export interface RunOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** All that take part must be given the same one. */
  request: R;
  /**
   * The indices of those that take part, this party among them: any three for a request about users, and every member
   * for a set-up or a refresh. The default is every member, or before the set-up `members`, or 0, 1 and 2.
   */
  parties?: readonly number[] | undefined;
  /**
   * Whom the link has authenticated, this party included. A set-up records the fingerprints, and from then on a party
   * that takes part under another is refused.
   */
  members?: readonly Member[] | undefined;
  /** For this request alone. It is closed when the request ends. */
  link: Link;
  /** How many milliseconds to wait for each message, for the store, and for a refresh that is under way. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** What `Party.change()` takes. */
export interface ChangeOptions extends Omit<RunOptions, 'request' | 'parties'> {
  /** Every one of its members must be given the same one. */
  change: MembershipChange;
  /** The line that this party's own operator gave, as `approvalFor()` writes it. Without one the change is refused. */
  approval: string | undefined;
}

/** A request or a change, once its own options are checked. */
interface Job {
  makesEpoch: boolean;
  start(
    exports: ThresholdGlue,
    handle: bigint,
    share: Uint8Array | undefined,
    seed: Uint8Array,
  ): Reply<undefined>;
}

/** One of the three to seven holders of a master key. Its share stays in its store between requests. */
export class Party {
  /** Which party it is, from 0 to 6. */
  readonly index: number;
  readonly #wasm: ThresholdInstance;
  readonly #keeper: Keeper;
  readonly #allowExport: boolean;
  #status: ShareStatus | undefined;

  /** Private: use `open()`. */
  constructor(guard: typeof INTERNAL, wasm: ThresholdInstance, options: OpenPartyOptions) {
    checkInternal(guard, 'Party.open()');
    const { index, store, allowExport } = options;
    makeOpaque(this, 'Party');
    this.index = index;
    this.#wasm = wasm;
    this.#keeper = new Keeper(store);
    this.#allowExport = flag('allowExport', allowExport);
  }

  /** Checks the stored share, if there is one. */
  static async open(options: OpenPartyOptions): Promise<Party> {
    const { index, store, allowExport } = named('Party.open()', options, ['index', 'store', 'allowExport']);
    checkIndex('index', index);
    if (typeof store?.load !== 'function' || typeof store.save !== 'function')
      throw invalid('store', 'an object with load() and save()', store);
    const party = new Party(INTERNAL, await loader.load(), { index, store, allowExport });
    await party.#keeper.withShare(DEFAULT_TIMEOUT_MS, (share) => party.#readStatus(share));
    return party;
  }

  /** A public name for the master key, in hexadecimal, once there is one. A refresh does not change it. */
  get keyId(): string | undefined {
    return this.#status?.current?.keyId;
  }

  /** 1 after the set-up, and one more after each refresh or change of members. */
  get epoch(): number | undefined {
    return this.#status?.current?.epoch;
  }

  /** Who holds the current epoch, by rising index. */
  get members(): readonly Member[] | undefined {
    return this.#status?.current?.members;
  }

  /** An epoch that is stored, but whose commit was cut short or is under way. */
  get pending(): Epoch | undefined {
    return this.#status?.pending;
  }

  /** Whether its share has the digest that a rebuild checks against. One of format 1 gains it at its next request. */
  get isRebuildable(): boolean {
    return this.#status?.isRebuildable ?? false;
  }

  /** Plays this party's side of a request. Run only what this party has authorised by itself. */
  async run<const R extends ThresholdRequest>(options: RunOptions<R>): Promise<ThresholdResult<R>> {
    const known = named('run()', options, ['request', 'parties', 'members', 'link', 'timeoutMs', 'signal']);
    let operation = 0;
    const result = await this.#play(known, (members) => {
      const request = checkRequest(known.request);
      checkExport(request, this.#allowExport, this.index);
      const parties =
        known.parties === undefined ? undefined : checkIndices('parties', known.parties, SERVING);
      const users = joinList('users' in request ? request.users : []);
      const digests = concat('digests' in request ? request.digests : []);
      operation = OPERATIONS.indexOf(request.operation);
      return {
        makesEpoch: !('users' in request),
        start: (exports, handle, share, seed) => {
          const list = encodeMembers(this.#participants(request, parties, members));
          return exports.start_request(handle, this.index, share, operation, list, users, digests, seed);
        },
      };
    });
    const results = wiping(result, (bytes) =>
      this.#wasm.call((exports) => exports.read_result(operation, bytes)),
    );
    return this.#result(OPERATIONS[operation], results) as ThresholdResult<R>;
  }

  /**
   * Plays this party's side of a rebuild, an addition or a removal, among all of the new members. After a failure, run
   * it again with the same approval.
   */
  async change(options: ChangeOptions): Promise<{ keyId: string; epoch: number }> {
    const known = named('change()', options, [
      'change',
      'approval',
      'members',
      'link',
      'timeoutMs',
      'signal',
    ]);
    await this.#play(known, (members) => {
      const change = checkChange(known.change);
      checkApproved(change, known.approval, members);
      const newcomers = 'newcomers' in change ? change.newcomers : [];
      const terms = [
        CHANGES.indexOf(change.operation),
        encodeMembers(change.members),
        fromHex(change.keyId),
        change.epoch,
        newcomers.reduce((bits, index) => bits | (1 << index), 0),
        'trustSurvivors' in change,
      ] as const;
      return {
        makesEpoch: true,
        start: (exports, handle, share, seed) =>
          exports.start_change(handle, this.index, share, ...terms, seed),
      };
    });
    return this.#current();
  }

  #participants(
    request: ThresholdRequest,
    parties: number[] | undefined,
    members: Member[] | undefined,
  ): Member[] {
    const stored = (this.#status?.current ?? this.#status?.pending)?.members;
    const all = (request.operation === 'setup' && members) || stored || members;
    const indices = parties ?? (all ? indicesOf(all) : [0, 1, 2]);
    if ('users' in request && indices.length !== SERVING)
      throw refusal(`Three parties serve this request, not ${indices.length}. Name them in parties.`);
    return onLink(indices, members);
  }

  /** The link is closed however the job ends, even if `prepare` refuses it. */
  async #play(
    options: Omit<RunOptions, 'request'>,
    prepare: (members: Member[] | undefined) => Job,
  ): Promise<Uint8Array> {
    const link = checkLink(options.link);
    let visit: Visit | undefined;
    let reason: unknown;
    try {
      const job = prepare(options.members === undefined ? undefined : checkMembers(options.members));
      const timeoutMs = milliseconds('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
      const signal = optionalSignal(options.signal);
      visit = await this.#keeper.begin(job.makesEpoch, timeoutMs, signal);
      const surroundings = { link, timeoutMs, signal, act: this.#actor(visit, timeoutMs) };
      // The machine has its own copy of the share once it has started, which it does before the first wait.
      return await this.#keeper.withShare(timeoutMs, (share) => {
        this.#readStatus(share);
        return runMachine(
          this.#wasm,
          (exports, handle) => withHedgedRandomness((seed) => job.start(exports, handle, share, seed)),
          surroundings,
        );
      });
    } catch (error) {
      reason = visit?.explain(error) ?? error;
      throw reason;
    } finally {
      visit?.end();
      closeLink(link, reason);
    }
  }

  #actor(visit: Visit, timeoutMs: number): (action: string, data: Uint8Array) => Promise<void> {
    let epoch = '';
    return async (action, data) => {
      if (action === 'vote') epoch = toHex(data);
      if (data.length === 0) return;
      // Storing repeats the vote, for the requests that began since.
      visit.vote(epoch);
      if (action === 'vote') return;
      await this.#keeper.save(data, timeoutMs);
      this.#readStatus(data);
    };
  }

  #readStatus(share: Uint8Array | undefined): void {
    this.#status = readStatus(this.#wasm, this.index, share);
  }

  #current(): { keyId: string; epoch: number } {
    return { keyId: this.keyId as string, epoch: this.epoch as number };
  }

  #result(operation: ThresholdRequest['operation'], { publicKeys, signatures, shares }: Results): unknown {
    if (operation === 'setup' || operation === 'refresh') return this.#current();
    if (operation === 'public-key') return { publicKeys };
    return operation === 'export' ? { publicKeys, shares } : { publicKeys, signatures };
  }
}
