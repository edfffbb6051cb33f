/** The default source of tokens: fetched in batches, and kept in memory. */
import type { Credential } from '../blind/credential.ts';
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import { invalid, named, string } from '../runtime/arguments.ts';
import { equal, toHex } from '../runtime/bytes.ts';
import { PqveilError } from '../runtime/error.ts';
import type { Fetch } from '../runtime/http.ts';
import type { Challenge } from './challenge.ts';
import type { TokenSource } from './client.ts';
import { type Directory, fetchDirectory, requestTokens } from './issuance.ts';
import { isInForce, MAX_KEYS } from './rotation.ts';
import { finishToken, startToken, TOKEN_TYPES } from './token.ts';

/** An issuer that a client may ask. Challenges that name any other are left unanswered. */
export interface TrustedIssuer {
  /** Any URL on its origin. */
  url: string | URL;
  /** What challenges call it. The default is the URL's host. */
  name?: string | undefined;
  /** The only keys to use. Without this the directory is believed, up to four keys a day. */
  keyIds?: readonly string[] | undefined;
  /** Sent with token requests, such as for authentication. */
  headers?: HeadersInit | undefined;
}

const DAY_MS = 86_400_000;
const DIRECTORY_LIFETIME_MS = 600_000;
/** Challenges whose tokens are kept. The least recently stocked go first. */
const MAX_SHELVES = 64;

export function checkIssuer(issuer: TrustedIssuer): TrustedIssuer & { url: URL; name: string } {
  const { url, name, keyIds } = named('An issuer', issuer, ['url', 'name', 'keyIds', 'headers']);
  if (!/^https?:\/\/[^/]/i.test(String(url)))
    throw new PqveilError('invalid-argument', "An issuer's url must begin with https://.");
  if (keyIds !== undefined && !Array.isArray(keyIds)) throw invalid('keyIds', 'an array of key ids', keyIds);
  const parsed = new URL(url);
  const pins = keyIds?.map((id) => string('Each of keyIds', id).trim().toLowerCase());
  return { ...issuer, url: parsed, name: string('name', name ?? parsed.host).toLowerCase(), keyIds: pins };
}

/** Tokens from one issuer. */
export class Stock implements TokenSource {
  readonly #issuer: ReturnType<typeof checkIssuer>;
  readonly #fetch: Fetch;
  readonly #batchSize: number;
  readonly #shelves = new Map<string, Credential[]>();
  /** When each key was last used for a request. */
  readonly #usedKeys = new Map<string, number>();
  #directory: { value: Directory; fetchedAt: number } | undefined;
  /** Calls take turns, so that simultaneous requests share one batch. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(issuer: TrustedIssuer, fetch: Fetch, batchSize: number) {
    this.#issuer = checkIssuer(issuer);
    this.#fetch = fetch;
    this.#batchSize = batchSize;
  }

  async takeToken(
    challenge: Challenge,
    { signal }: { signal: AbortSignal },
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    if (challenge.issuerName.toLowerCase() !== this.#issuer.name) return undefined;
    const taking = this.#turn.then(() => this.#takeCredential(challenge, signal));
    this.#turn = taking.catch(() => {});
    const credential = await taking;
    try {
      return credential && finishToken(credential);
    } finally {
      credential?.dispose();
    }
  }

  /** The rest of the shelf is under the same key, which has probably been retired. */
  tokenRefused(challenge: Challenge): void {
    this.#discard(toHex(challenge.bytes));
    this.#directory = undefined;
  }

  #discard(name: string): void {
    for (const credential of this.#shelves.get(name) ?? []) credential.dispose();
    this.#shelves.delete(name);
  }

  async #takeCredential(challenge: Challenge, signal: AbortSignal): Promise<Credential | undefined> {
    const name = toHex(challenge.bytes);
    const stocked = this.#shelves.get(name)?.pop();
    if (stocked) return stocked;

    const [first, ...others] = await this.#issue(challenge, signal).catch((error: unknown) => {
      if ((error as PqveilError).code !== 'wrong-key') throw error;
      return this.#issue(challenge, signal, true);
    });
    this.#shelves.delete(name);
    if (others.length > 0) this.#shelves.set(name, others);
    if (this.#shelves.size > MAX_SHELVES) this.#discard(this.#shelves.keys().next().value as string);
    return first;
  }

  async #issue(challenge: Challenge, signal: AbortSignal, isStale = false): Promise<Credential[]> {
    const connection = { fetch: this.#fetch, headers: this.#issuer.headers, signal };
    if (isStale || !this.#directory || Date.now() - this.#directory.fetchedAt > DIRECTORY_LIFETIME_MS) {
      const value = await fetchDirectory(this.#issuer.url, connection, isStale ? 'no-cache' : 'default');
      this.#directory = { value, fetchedAt: Date.now() };
    }
    const { keys, requestUrl } = this.#directory.value;
    const publicKey = this.#choose(
      keys.filter(isInForce).map((entry) => entry.publicKey),
      challenge,
    );

    const pending = [];
    const wanted = challenge.redemptionContext.length === 0 ? this.#batchSize : 1;
    try {
      while (pending.length < wanted) pending.push(await startToken(publicKey, challenge.bytes));
      const responses = await requestTokens(
        requestUrl,
        publicKey,
        pending.map(({ request }) => request),
        connection,
      );
      return pending.flatMap((each, index) => (responses[index] ? [each.finalize(responses[index])] : []));
    } finally {
      for (const each of pending) each.dispose();
    }
  }

  /** A key that only this client is shown would mark its tokens, so an origin's key must be in the directory. */
  #choose(keys: readonly IssuerPublicKey[], { tokenType, tokenKey }: Challenge): IssuerPublicKey {
    const offered = keys.filter(
      (key) => TOKEN_TYPES[key.scheme] === tokenType && (!tokenKey || equal(key.toBytes(), tokenKey)),
    );
    if (offered.length === 0)
      throw new PqveilError(
        'wrong-key',
        "The origin asks for a key that is not in force in its issuer's directory.",
      );
    const key = offered.find(({ keyId }) => this.#issuer.keyIds?.includes(keyId) ?? true);
    if (!key)
      throw new PqveilError(
        'untrusted-key',
        `The issuer's key ${offered[0]?.keyId} is not among keyIds. Add it if you trust it.`,
      );

    for (const [keyId, usedAt] of this.#usedKeys)
      if (Date.now() - usedAt > DAY_MS) this.#usedKeys.delete(keyId);
    if (!this.#usedKeys.has(key.keyId) && this.#usedKeys.size === MAX_KEYS) {
      throw new PqveilError(
        'too-many-keys',
        `The issuer has shown more than ${MAX_KEYS} keys in a day, with which it could tell users apart.`,
      );
    }
    this.#usedKeys.set(key.keyId, Date.now());
    return key;
  }
}
