/** The service worker's tokens: a wallet's own database, which it stocks when it is empty. */
import { type Challenge, encodeChallenge } from '../privacy-pass/challenge.ts';
import type { TokenSource } from '../privacy-pass/payer.ts';
import { equal } from '../shared/modules/bytes.ts';
import { balance } from '../wallet/balance.ts';
import { blind } from '../wallet/blind-operations.ts';
import { Database } from '../wallet/database.ts';
import { topUp } from '../wallet/issuing.ts';
import { pin } from '../wallet/pins.ts';
import { Preparer } from '../wallet/preparer.ts';
import type { Services } from '../wallet/services.ts';
import { Spender } from '../wallet/spender.ts';
import type { Settings, TokenWorkerOptions } from './options.ts';

const MAX_BATCHES = 8;

/** A service worker cannot start a Worker, and has no page to hold up. Tokens need only these operations. */
function thisThread(): Services['worker'] {
  const call = (_: unknown, name: keyof typeof blind, ...args: unknown[]) =>
    Reflect.apply(blind[name], blind, args);
  let last: Promise<unknown> = Promise.resolve();
  // Parts take turns, or each would count the others' time as its own.
  const share: typeof call = (...args) => {
    last = last.catch(() => {}).then(() => call(...args));
    return last;
  };
  return { call, share, size: 1, close() {} } as Services['worker'];
}

export class Purse implements TokenSource {
  readonly #settings: Settings;
  readonly #keys: TokenWorkerOptions['keys'];
  #opening: Promise<{ services: Services; spender: Spender; preparer: Preparer }> | undefined;
  #stocking: Promise<number> | undefined;
  /** The site has refused a token, so the pins may be out of date. */
  #isDoubted = false;

  constructor(settings: Settings, keys: TokenWorkerOptions['keys']) {
    this.#settings = settings;
    this.#keys = keys;
  }

  /** A page may delete or upgrade the wallet, which closes it here. */
  #open() {
    const forget = () => {
      this.#opening = undefined;
    };
    this.#opening ??= Database.open(this.#settings.wallet).then((db) => {
      db.closed.addEventListener('abort', forget);
      const services = { db, worker: thisThread() };
      return { services, spender: new Spender(services), preparer: new Preparer(services) };
    });
    this.#opening.catch(forget);
    return this.#opening;
  }

  /** Renews the pins, and gets a batch unless tokens are left under them. Gives how many are ready. */
  stock(): Promise<number> {
    this.#stocking ??= this.#open()
      .then(({ services, preparer }) => preparer.pausedFor(() => this.#stock(services)))
      .finally(() => {
        this.#stocking = undefined;
      });
    return this.#stocking;
  }

  async #stock(services: Services): Promise<number> {
    const { originNames, batchSize } = this.#settings;
    const { name: issuer, url } = this.#settings.issuer;
    const keys = typeof this.#keys === 'function' ? await this.#keys() : this.#keys;
    const pinned = await pin(services, { issuer, url, keys });
    this.#isDoubted = false;
    const ready = (await balance(services))
      .filter(
        (row) =>
          row.kind === 'privacy-pass' && row.issuer === issuer && `${row.originNames}` === `${originNames}`,
      )
      .filter((row) => pinned.keys.some(({ keyId }) => keyId === row.keyId))
      .reduce((sum, row) => sum + row.ready, 0);
    if (ready > 0) return ready;
    return (
      await topUp(services, { issuer, originNames, count: batchSize, batchSize, credentials: 'include' })
    ).added;
  }

  async takeToken(challenge: Challenge, options: { signal: AbortSignal }) {
    const { issuer, originNames } = this.#settings;
    const own = encodeChallenge({ tokenType: challenge.tokenType, issuerName: issuer.name, originNames });
    if (!equal(challenge.bytes, own)) return undefined;
    const { spender, preparer } = await this.#open();
    const take = () => preparer.pausedFor(() => spender.takeToken(challenge, options));
    let token = this.#isDoubted ? undefined : await take();
    // Other requests may take a whole batch first. Tokens of another type are left for the site's next challenge.
    for (let batches = 0; !token && batches < MAX_BATCHES && (await this.stock()) > 0; batches++)
      token = await take();
    return token;
  }

  async nextExpiry(challenge: Challenge) {
    return this.#isDoubted ? undefined : (await this.#open()).spender.nextExpiry(challenge);
  }

  async tokenDelivered(_: Challenge, token: Uint8Array) {
    await (await this.#open()).spender.tokenDelivered(token);
  }

  async tokenRefused(_: Challenge, token: Uint8Array, refusal: { isSpent: boolean }) {
    this.#isDoubted ||= !refusal.isSpent;
    await (await this.#open()).spender.tokenRefused(token, refusal);
  }
}
