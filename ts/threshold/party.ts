import type { Results } from '../../wasm/threshold.js';
import { checkInternal, flag, INTERNAL, invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { milliseconds, optionalSignal } from '../shared/checks/signal.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { wiping } from '../shared/keys/secret.ts';
import { checkLink, closeLink, type Link } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS, runMachine, type Surroundings } from '../shared/links/machine.ts';
import { concat, toHex } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';
import { Keeper, type ShareStore, type Visit } from './keeper.ts';
import { loader, type ThresholdInstance } from './module.ts';
import {
  checkExport,
  checkRequest,
  OPERATIONS,
  type ThresholdRequest,
  type ThresholdResult,
} from './request.ts';

/** What `Party.open()` takes. */
export interface OpenPartyOptions {
  /** Which of the three it is. */
  index: 0 | 1 | 2;
  /** Where its share lives. */
  store: ShareStore;
  /** Whether this party takes part in an export, which needs all three. The default is `false`. */
  allowExport?: boolean | undefined;
}

/** What `Party.run()` takes. */
export interface RunOptions<R extends ThresholdRequest = ThresholdRequest> {
  /** All three parties must be given the same one. */
  request: R;
  /** For this request alone. It is closed when the request ends. */
  link: Link;
  /** How many milliseconds to wait for each message, for the store, and for a refresh that is under way. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** One of the three holders of a master key. Its share stays in its store between requests. */
export class Party {
  /** Which of the three it is. */
  readonly index: 0 | 1 | 2;
  readonly #wasm: ThresholdInstance;
  readonly #keeper: Keeper;
  readonly #allowExport: boolean;
  #status: ThresholdResult<{ operation: 'setup' }> | undefined;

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
    if (![0, 1, 2].includes(index)) throw new PqveilError('invalid-argument', 'index must be 0, 1 or 2.');
    if (typeof store?.load !== 'function' || typeof store.save !== 'function')
      throw invalid('store', 'an object with load() and save()', store);
    const party = new Party(INTERNAL, await loader.load(), { index, store, allowExport });
    await party.#keeper.withShare(DEFAULT_TIMEOUT_MS, (share) => party.#readStatus(share));
    return party;
  }

  /** A public name for the master key, in hexadecimal, once there is one. A refresh does not change it. */
  get keyId(): string | undefined {
    return this.#status?.keyId;
  }

  /** 1 after the set-up, and one more after each refresh. */
  get epoch(): number | undefined {
    return this.#status?.epoch;
  }

  /** Plays this party's side of a request. Run only what this party has authorised by itself. */
  async run<const R extends ThresholdRequest>(options: RunOptions<R>): Promise<ThresholdResult<R>> {
    const known = named('run()', options, ['request', 'link', 'timeoutMs', 'signal']);
    const link = checkLink(known.link);
    let visit: Visit | undefined;
    let reason: unknown;
    try {
      const request = checkRequest(known.request);
      checkExport(request, this.#allowExport, this.index);
      const timeoutMs = milliseconds('timeoutMs', known.timeoutMs ?? DEFAULT_TIMEOUT_MS);
      const signal = optionalSignal(known.signal);
      visit = await this.#keeper.begin(!('users' in request), timeoutMs, signal);
      const results = await this.#play(request, {
        link,
        timeoutMs,
        signal,
        act: this.#actor(visit, timeoutMs),
      });
      return this.#result(request, results) as ThresholdResult<R>;
    } catch (error) {
      reason = visit?.explain(error) ?? error;
      throw reason;
    } finally {
      visit?.end();
      closeLink(link, reason);
    }
  }

  async #play(request: ThresholdRequest<Uint8Array>, surroundings: Surroundings): Promise<Results> {
    const operation = OPERATIONS.indexOf(request.operation);
    const users = joinList('users' in request ? request.users : []);
    const digests = concat('digests' in request ? request.digests : []);
    // The machine has its own copy of the share once it has started, which it does before the first wait.
    const result = await this.#keeper.withShare(surroundings.timeoutMs, (share) => {
      this.#readStatus(share);
      return runMachine(
        this.#wasm,
        (exports, handle) =>
          withHedgedRandomness((seed) =>
            exports.start_request(handle, this.index, share, operation, users, digests, seed),
          ),
        surroundings,
      );
    });
    return wiping(result, (bytes) => this.#wasm.call((exports) => exports.read_result(operation, bytes)));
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
    this.#status = this.#wasm.call((exports) => exports.read_share(this.index, share));
  }

  #result({ operation }: ThresholdRequest, { publicKeys, signatures, shares }: Results): unknown {
    if (operation === 'setup' || operation === 'refresh') return { ...this.#status };
    if (operation === 'public-key') return { publicKeys };
    return operation === 'export' ? { publicKeys, shares } : { publicKeys, signatures };
  }
}
