import { type Challenge, encodeChallenge } from '../privacy-pass/challenge.ts';
import { decodeToken, TOKEN_TYPES } from '../privacy-pass/token.ts';
import {
  anyBytes,
  type BytesOrString,
  flag,
  input,
  named,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, optionalSignal } from '../shared/checks/signal.ts';
import { equal, toHex } from '../shared/modules/bytes.ts';
import { inSpendingOrder } from './expiry.ts';
import { log, logOutcome } from './history.ts';
import { pinned } from './pins.ts';
import { nextOn, type Spendable, tokenOf } from './proofs.ts';
import { type Shelf, shelfName } from './records.ts';
import { endRequest, FingerprintSweeper, type Retriable, retake, retryOf } from './resending.ts';
import type { Services } from './services.ts';
import type { KeyInfo, Outcome, ShownToken, WalletTakeOptions } from './types.ts';
import { describeTaken, type Taken, Undelivered } from './undelivered.ts';

const LOGGED_CONTEXT_BYTES = 1024;

function placeOf({ issuerName, originNames }: Challenge): Omit<Shelf, 'keyId'> {
  return { kind: 'privacy-pass', issuer: issuerName, originNames };
}

function idOf(token: Uint8Array): string {
  const nonce = decodeToken(anyBytes('token', token))?.nonce;
  return nonce ? toHex(nonce) : '';
}

function checkTake(caller: string, options: WalletTakeOptions) {
  const given = named(caller, options, ['signal', 'request', 'isWrite']);
  const request = optionalString('request', given.request);
  const isWrite = flag('isWrite', given.isWrite);
  return { signal: optionalSignal(given.signal), retriable: request ? { request, isWrite } : undefined };
}

/** Gives tokens out. A credential is marked as taken, on disk, before its token is released. */
export class Spender {
  readonly #services: Services;
  /** Keys whose tokens a site refused, the latest last. They may have been retired, so they are tried last too. */
  readonly #refusedKeys = new Set<string>();
  readonly #sweeper: FingerprintSweeper;
  readonly #undelivered: Undelivered;

  constructor(services: Services, undelivered = new Undelivered(services)) {
    this.#services = services;
    this.#undelivered = undelivered;
    this.#sweeper = new FingerprintSweeper(services.db);
  }

  async show(options: { issuer: string; context: BytesOrString }): Promise<ShownToken> {
    named('show()', options, ['issuer', 'context']);
    const context = new Uint8Array(input('context', options.context));
    const { issuer, keys } = await pinned(this.#services, options.issuer);
    const shown = await this.#take({ kind: 'blind', issuer, originNames: [] }, keys, context);
    if (shown) return shown;
    throw new PqveilError('no-credential', `No credential of "${issuer}" is ready. Get some with request().`);
  }

  async takeToken(
    challenge: Challenge,
    options: WalletTakeOptions,
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const { signal, retriable } = checkTake('takeToken()', options);
    const keys = await this.#keysFor(challenge);
    if (keys.length === 0) return undefined;
    return (await this.#take(placeOf(challenge), keys, new Uint8Array(), signal, retriable))?.token;
  }

  async retakeToken(challenge: Challenge, options: WalletTakeOptions) {
    const { signal, retriable } = checkTake('retakeToken()', options);
    if (!retriable)
      throw new PqveilError(
        'invalid-argument',
        'retakeToken() needs the request that takeToken() was given.',
      );
    let keys = inSpendingOrder(await this.#keysFor(challenge));
    // A retry would never get past a retired key, if its token came before those of the next.
    if (this.#refusedKeys.size > 0 && (await this.nextExpiry(challenge)) !== undefined)
      keys = keys.filter(({ keyId }) => !this.#refusedKeys.has(keyId));
    return retake(this.#services, {
      place: placeOf(challenge),
      keys,
      request: retriable.request,
      by: await this.#undelivered.self(),
      signal,
    });
  }

  async tokenUnconfirmed(token: Uint8Array, end: { hasFailed: boolean }): Promise<void> {
    const hasFailed = flag('hasFailed', named('tokenUnconfirmed()', end, ['hasFailed']).hasFailed);
    return endRequest(this.#services, idOf(token), hasFailed);
  }

  async nextExpiry(challenge: Challenge): Promise<number | undefined> {
    for (const { keyId, expiresAt = Infinity } of inSpendingOrder(await this.#keysFor(challenge))) {
      if (this.#refusedKeys.has(keyId)) continue;
      const shelf = shelfName({ ...placeOf(challenge), keyId });
      if ((await this.#services.db.read((tx) => tx.onShelf(shelf, 'ready', 1))).length > 0) return expiresAt;
    }
    return undefined;
  }

  /** The pinned keys whose tokens could answer a challenge. */
  async #keysFor(challenge: Challenge): Promise<KeyInfo[]> {
    const bytes = anyBytes("The challenge's bytes", challenge?.bytes);
    const { tokenType, issuerName: issuer, originNames } = challenge;
    let keys: KeyInfo[];
    try {
      // A stocked token answers one exact challenge, which has no redemption context.
      if (!equal(bytes, encodeChallenge({ tokenType, issuerName: issuer, originNames }))) return [];
      keys = (await pinned(this.#services, issuer)).keys;
    } catch (error) {
      // A site may name any issuer, and in any way.
      if (['untrusted-key', 'invalid-argument', 'too-large'].includes((error as PqveilError).code)) return [];
      throw error;
    }
    return keys.filter(({ scheme }) => TOKEN_TYPES[scheme] === tokenType);
  }

  #take(
    place: Omit<Shelf, 'keyId'>,
    keys: KeyInfo[],
    context: Uint8Array<ArrayBuffer>,
    signal?: AbortSignal,
    retriable?: Retriable,
  ): Promise<ShownToken | undefined> {
    const { db } = this.#services;
    const rank = ({ keyId }: KeyInfo) => [...this.#refusedKeys].indexOf(keyId);
    // The lock only saves wasted proofs. The check in #release() is what keeps two tabs apart.
    return db.exclusively('take', signal, async () => {
      for (const key of inSpendingOrder(keys).sort((a, b) => rank(a) - rank(b))) {
        const shelf = shelfName({ ...place, keyId: key.keyId });
        for (;;) {
          const next = await db.read((tx) => nextOn(tx, shelf));
          if (!next) break;
          const shown = await this.#release(key, next, context, signal, retriable);
          if (shown) return shown;
        }
      }
      return undefined;
    });
  }

  /** The token, unless the credential stopped being ready while it was made. */
  async #release(
    key: KeyInfo,
    next: Spendable,
    context: Uint8Array<ArrayBuffer>,
    signal: AbortSignal | undefined,
    retriable: Retriable | undefined,
  ): Promise<ShownToken | undefined> {
    const { db } = this.#services;
    const { record } = next;
    const { id, kind, issuer, keyId, originNames } = record;
    const { token, message, state, milliseconds } = await tokenOf(this.#services, key.text, next, context);
    const by = await this.#undelivered.self();
    checkNotAborted(signal);
    return db.write(async (tx) => {
      if ((await tx.get('credentials', id))?.status !== 'ready') return undefined;
      const at = Date.now();
      const entry = await log(tx, 'history', {
        type: 'shown',
        at,
        id,
        kind,
        issuer,
        keyId,
        siteSaw: {
          message,
          context: context.slice(0, LOGGED_CONTEXT_BYTES),
          originNames,
          tokenBytes: token.length,
        },
        milliseconds: { show: milliseconds },
        outcome: 'unconfirmed',
      });
      const retry = retriable && retryOf(retriable, at);
      if (retry) this.#sweeper.sweepBy(retry.endsAt);
      const taken: Taken = { ...record, status: 'taken', state, taken: { at, context, by, entry, retry } };
      tx.put('credentials', taken);
      tx.delete('proofs', id);
      return { ...describeTaken(taken), token, message };
    });
  }

  async confirm(options: { id: string; outcome?: Outcome | undefined }): Promise<void> {
    const { id, outcome = 'accepted' } = named('confirm()', options, ['id', 'outcome']);
    string('id', id);
    if (outcome !== 'accepted' && outcome !== 'refused')
      throw new PqveilError('invalid-argument', 'outcome must be "accepted" or "refused".');
    const keyId = await this.#markSpent(id, outcome);
    if (keyId && outcome === 'refused') this.#demote(keyId);
  }

  async tokenDelivered(token: Uint8Array): Promise<void> {
    await this.#markSpent(idOf(token), 'accepted');
  }

  async tokenRefused(token: Uint8Array, refusal: { isSpent: boolean } | undefined): Promise<void> {
    const id = idOf(token);
    if (refusal === undefined) return this.confirm({ id, outcome: 'refused' });
    if (flag('isSpent', named('tokenRefused()', refusal, ['isSpent']).isSpent)) {
      await this.#markSpent(id, 'refused');
      return;
    }
    // The verifier may only be behind the issuer, and take this token later. So it stays taken.
    const keyId = decodeToken(token)?.keyId;
    if (keyId) this.#demote(keyId);
  }

  /** Gives the credential's key, unless it was spent already. */
  #markSpent(id: string, outcome: Outcome): Promise<string | undefined> {
    return this.#services.db.write(async (tx) => {
      const record = await tx.get('credentials', id);
      if (!record && (await tx.get('spent', id))) return undefined;
      if (!record) throw new PqveilError('not-found', 'This wallet gave out no token with that id.');
      tx.markSpent(record);
      await logOutcome(tx, record.taken?.entry, outcome);
      return record.keyId;
    });
  }

  #demote(keyId: string): void {
    this.#refusedKeys.delete(keyId);
    this.#refusedKeys.add(keyId);
  }
}
