/** The default source of tokens: fetched in batches, and kept in memory. */
import type { Credential } from '../blind/credential.ts';
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import { checkNotAborted } from '../shared/checks/signal.ts';
import { headersOf } from '../shared/http/client.ts';
import type { Fetch } from '../shared/http/http.ts';
import { toHex } from '../shared/modules/bytes.ts';
import { afterPause } from '../shared/platform/idle.ts';
import { BatchLimit } from './batch-limit.ts';
import type { Challenge } from './challenge.ts';
import type { TokenSource } from './client.ts';
import { type Directory, fetchDirectory, requestTokens } from './issuance.ts';
import { isKeyError, KeyChooser } from './key-chooser.ts';
import { unexpired } from './rotation.ts';
import { decodeToken, finishToken, startToken } from './token.ts';
import { checkIssuer, type TrustedIssuer } from './trusted-issuer.ts';

/** The credentials for one challenge. */
interface Shelf {
  keyId: string;
  /** In milliseconds since 1970, and `Infinity` if no date is known. */
  expiresAt: number;
  credentials: Credential[];
  /** An origin has refused one of them. */
  isDoubted: boolean;
}

const DIRECTORY_LIFETIME_MS = 600_000;
/** Challenges whose tokens are kept. The least recently stocked go first. */
const MAX_SHELVES = 64;

/**
 * When a key that the issuer still uses will end. A date that has passed shows only that this clock is fast. Asking the
 * directory again and again would tell the issuer when each token is spent, so the origin is left to refuse the key.
 */
function endOf(notAfter: Date | undefined): number {
  return notAfter && notAfter.getTime() > Date.now() ? notAfter.getTime() : Infinity;
}

/** Settles when `turn` does, or as soon as the signal aborts. */
function waitFor(turn: Promise<unknown>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    turn.then(done);
  });
}

/** Tokens from one issuer. */
export class Stock {
  readonly #issuer: ReturnType<typeof checkIssuer>;
  readonly #headers: Headers;
  readonly #fetch: Fetch;
  readonly #limit: BatchLimit;
  readonly #chooser: KeyChooser;
  readonly #shelves = new Map<string, Shelf>();
  /** The proof of each shelf's next credential. One is enough, since it is made on the caller's thread. */
  readonly #prepared = new WeakMap<Credential, Uint8Array | undefined>();
  #cancelPreparing: (() => void) | undefined;
  #callsUnderWay = 0;
  #directory: { value: Directory; fetchedAt: number } | undefined;
  /** Calls take turns, so that simultaneous requests share one batch. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(issuer: TrustedIssuer, fetch: Fetch, batchSize: number) {
    this.#issuer = checkIssuer(issuer);
    this.#headers = headersOf(issuer.headers);
    this.#fetch = fetch;
    this.#limit = new BatchLimit(batchSize);
    this.#chooser = new KeyChooser(this.#issuer.keyIds);
  }

  /** The `normalName()` of the issuer whose challenges it answers. */
  get name(): string {
    return this.#issuer.name;
  }

  /** The stock as one site draws on it. */
  sourceFor({ origin }: URL): TokenSource {
    return {
      takeToken: (challenge, { signal }) => this.#takeToken(origin, challenge, signal),
      nextExpiry: (challenge) => this.#nextExpiry(challenge),
      tokenRefused: (challenge, token, { isSpent }) => this.#tokenRefused(challenge, token, isSpent),
    };
  }

  #nextExpiry(challenge: Challenge): number | undefined {
    const shelf = this.#shelves.get(toHex(challenge.bytes));
    const isReady = shelf?.credentials.length && !shelf.isDoubted && Date.now() < shelf.expiresAt;
    return isReady ? shelf.expiresAt : undefined;
  }

  async #takeToken(
    site: string,
    challenge: Challenge,
    signal: AbortSignal,
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    checkNotAborted(signal);
    this.#cancelPreparing?.();
    this.#callsUnderWay++;
    const before = this.#turn;
    const taking = waitFor(before, signal).then(() => this.#takeCredential(site, challenge, signal));
    this.#turn = taking.then(
      () => before,
      () => before,
    );
    let credential: Credential | undefined;
    try {
      credential = await taking;
      return credential && finishToken(credential, this.#prepared.get(credential));
    } finally {
      credential?.dispose();
      // Another call may be talking to the issuer, which must not be able to time a proof.
      if (--this.#callsUnderWay === 0) this.#cancelPreparing = afterPause(() => this.#prepareNext(challenge));
    }
  }

  #prepareNext(challenge: Challenge): void {
    const next = this.#shelves.get(toHex(challenge.bytes))?.credentials.at(-1);
    try {
      if (next && !this.#prepared.has(next)) this.#prepared.set(next, next.prepare());
    } catch {
      // No caller is waiting. The spend makes the proof again, and throws what is wrong.
    }
  }

  /** Its key may have been retired. The directory decides, or an origin could waste a batch with every 401. */
  #tokenRefused(challenge: Challenge, token: Uint8Array, isSpent: boolean): void {
    // The origin took it once, as when a request is resent, so its key is good.
    if (isSpent) return;
    const shelf = this.#shelves.get(toHex(challenge.bytes));
    if (!shelf?.credentials.length) this.#directory = undefined;
    else if (shelf.keyId === decodeToken(token)?.keyId) shelf.isDoubted = true;
  }

  #discard(name: string): void {
    for (const credential of this.#shelves.get(name)?.credentials ?? []) credential.dispose();
    this.#shelves.delete(name);
  }

  async #takeCredential(
    site: string,
    challenge: Challenge,
    signal: AbortSignal,
  ): Promise<Credential | undefined> {
    checkNotAborted(signal);
    const name = toHex(challenge.bytes);
    const shelf = this.#shelves.get(name);
    // This clock may be wrong, so the directory decides here too.
    if (shelf && (shelf.isDoubted || shelf.expiresAt <= Date.now())) {
      const { keys } = await this.#readDirectory(signal, true);
      const extended = shelf.isDoubted
        ? undefined
        : unexpired(keys).find(({ publicKey }) => publicKey.keyId === shelf.keyId);
      const { publicKey, notAfter } = extended ?? this.#chooser.choose(keys, challenge);
      if (publicKey.keyId !== shelf.keyId) this.#discard(name);
      shelf.expiresAt = endOf(notAfter);
      shelf.isDoubted = false;
    }
    const stocked = this.#shelves.get(name)?.credentials.pop();
    if (stocked) return stocked;

    const wanted = challenge.redemptionContext.length === 0 ? this.#limit.sizeFor(site) : 1;
    const batch = await this.#restock(challenge, wanted, signal);
    const first = batch.credentials.pop();
    this.#shelves.delete(name);
    if (batch.credentials.length > 0) {
      this.#shelves.set(name, { ...batch, isDoubted: false });
      this.#limit.record(site, batch.credentials);
    }
    if (this.#shelves.size > MAX_SHELVES) this.#discard(this.#shelves.keys().next().value as string);
    return first;
  }

  async #readDirectory(signal: AbortSignal, isStale: boolean): Promise<Directory> {
    if (isStale || !this.#directory || Date.now() - this.#directory.fetchedAt > DIRECTORY_LIFETIME_MS) {
      const connection = { fetch: this.#fetch, signal };
      const value = await fetchDirectory(this.#issuer.url, connection, isStale ? 'no-cache' : undefined);
      this.#directory = { value, fetchedAt: Date.now() };
    }
    return this.#directory.value;
  }

  /** Trouble with a key may come from a cached directory or from this clock, so it earns a second try. */
  async #restock(
    challenge: Challenge,
    wanted: number,
    signal: AbortSignal,
  ): Promise<Omit<Shelf, 'isDoubted'>> {
    let key: IssuerPublicKey | undefined;
    const attempt = async (isStale: boolean) => {
      const { keys, requestUrl } = await this.#readDirectory(signal, isStale);
      const { publicKey, notAfter } = this.#chooser.choose(keys, challenge, key?.keyId);
      key = publicKey;
      const credentials = await this.#issue(requestUrl, key, challenge, wanted, signal);
      return { keyId: key.keyId, expiresAt: endOf(notAfter), credentials };
    };
    return attempt(false).catch((error: unknown) => {
      if (!isKeyError(error)) throw error;
      return attempt(true);
    });
  }

  async #issue(
    url: URL,
    key: IssuerPublicKey,
    challenge: Challenge,
    wanted: number,
    signal: AbortSignal,
  ): Promise<Credential[]> {
    const pending = [];
    try {
      while (pending.length < wanted) {
        checkNotAborted(signal);
        pending.push(await startToken(key, challenge.bytes));
      }
      const blinded = pending.map(({ request }) => request);
      const responses = await requestTokens(url, key, blinded, {
        fetch: this.#fetch,
        headers: this.#headers,
        credentials: this.#issuer.credentials,
        signal,
      });
      return pending.flatMap((each, index) => (responses[index] ? [each.finalize(responses[index])] : []));
    } finally {
      for (const each of pending) each.dispose();
    }
  }
}
