import type { Challenge } from '../privacy-pass/challenge.ts';
import { createClient, type TokenSource } from '../privacy-pass/client.ts';
import {
  type BytesOrString,
  checkInternal,
  INTERNAL,
  named,
  optionalFunction,
} from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { backUp, restore } from './backup.ts';
import { balance, discard } from './balance.ts';
import { cardsOf, creditsOf } from './cards/pockets.ts';
import type { Cards, Credits } from './cards/types.ts';
import { Database } from './database.ts';
import { history } from './history.ts';
import { request, topUp } from './issuing.ts';
import { membersOf } from './members/pocket.ts';
import type { Members } from './members/types.ts';
import { checkDirectory, issuers, pin, unpin } from './pins.ts';
import { Preparer } from './preparer.ts';
import type { Services } from './services.ts';
import { addSigningKey, deleteSigningKey, sign, signingKeys } from './signing.ts';
import { Spender } from './spender.ts';
import type {
  AddSigningKeyOptions,
  Backup,
  Balance,
  DirectoryChanges,
  HistoryEntry,
  Issued,
  OpenOptions,
  Outcome,
  PinnedIssuer,
  PinOptions,
  RequestOptions,
  Restored,
  ShownToken,
  SigningKeyInfo,
  TakenCredential,
  TopUpOptions,
  WalletSignOptions,
  WalletTakeOptions,
} from './types.ts';
import { Undelivered } from './undelivered.ts';
import { WorkerPool } from './worker-pool.ts';

/** Credentials and signing keys that outlive the page. It fires `change` after any tab changes them. */
export class Wallet extends EventTarget implements TokenSource, Disposable {
  /** What it was opened as. */
  readonly name: string;
  /** Many-show credentials, which prove an age or a membership to a site. */
  readonly cards: Cards;
  /** Balances, which pay a site's prices. */
  readonly credits: Credits;
  /** Member keys, which sign for linkable rings and vote in polls. */
  readonly members: Members;
  readonly #services: Services;
  readonly #undelivered: Undelivered;
  readonly #spender: Spender;
  readonly #preparer: Preparer;

  /** Private: use `open()`. */
  constructor(guard: typeof INTERNAL, name: string, services: Services) {
    checkInternal(guard, 'Wallet.open()');
    super();
    makeOpaque(this, 'Wallet');
    this.name = name;
    this.cards = cardsOf(services);
    this.credits = creditsOf(services);
    this.members = membersOf(services);
    this.#services = services;
    this.#undelivered = new Undelivered(services);
    this.#spender = new Spender(services, this.#undelivered);
    this.#preparer = new Preparer(services);
    services.db.onChange = () => this.dispatchEvent(new Event('change'));
    services.db.closed.addEventListener('abort', () => services.worker.close(services.db.closed.reason));
  }

  /** Opens a wallet, which is empty the first time. The worker starts when it is first needed, or has proofs to prepare. */
  static async open(options: OpenOptions): Promise<Wallet> {
    const { name } = named('Wallet.open()', options, ['name', 'worker']);
    const worker = new WorkerPool(optionalFunction('worker', options.worker));
    return new Wallet(INTERNAL, name, { db: await Database.open(name), worker });
  }

  /** Deletes a wallet for good, and closes it in every tab. */
  static async delete(options: { name: string }): Promise<void> {
    return Database.delete(named('Wallet.delete()', options, ['name']).name);
  }

  /** Trusts exactly these keys of an issuer, in place of any pinned before. No other key is ever used. */
  pin(options: PinOptions): Promise<PinnedIssuer> {
    return pin(this.#services, options);
  }

  /** Stops trusting an issuer. Its credentials stay until they are discarded. */
  unpin(options: { issuer: string }): Promise<void> {
    return unpin(this.#services, options);
  }

  /** The pinned issuers. */
  issuers(): Promise<PinnedIssuer[]> {
    return issuers(this.#services);
  }

  /** Compares a Privacy Pass issuer's directory with its pins, and notes when they expire. The pins stay as they are. */
  checkDirectory(options: { issuer: string; signal?: AbortSignal | undefined }): Promise<DirectoryChanges> {
    return checkDirectory(this.#services, options);
  }

  /** Stocks Privacy Pass tokens. Throws `untrusted-key` if the directory has no pinned key in force. */
  topUp(options: TopUpOptions): Promise<Issued & { directory: DirectoryChanges }> {
    return this.#preparer.pausedFor(() => topUp(this.#services, options));
  }

  /** Stocks credentials for `show()`, under the issuer's last pinned key. Each message is 32 random bytes. */
  request(options: RequestOptions): Promise<Issued> {
    return this.#preparer.pausedFor(() => request(this.#services, options));
  }

  /** Takes a credential and gives its token for `context`, or throws `no-credential`. Call `confirm()` next. */
  show(options: { issuer: string; context: BytesOrString }): Promise<ShownToken> {
    return this.#preparer.pausedFor(() => this.#spender.show(options));
  }

  /** Records that a site answered a token, so the credential is spent. The default outcome is `accepted`. */
  confirm(options: { id: string; outcome?: Outcome | undefined }): Promise<void> {
    return this.#spender.confirm(options);
  }

  /** Credentials that were taken and never confirmed, except those that another open tab took. */
  undelivered(): Promise<TakenCredential[]> {
    return this.#undelivered.list();
  }

  /** A token for the same context again, for one of `undelivered()`. */
  recover(options: { id: string }): Promise<ShownToken> {
    return this.#undelivered.recover(options);
  }

  /** Restocks one of `undelivered()`, unless it is traceable. If a site did get its token, it can link the two visits. */
  putBack(options: { id: string }): Promise<void> {
    return this.#undelivered.putBack(options);
  }

  /** A `fetch` that answers Privacy Pass challenges from this wallet. It is `createClient({ tokens: wallet })`. */
  readonly fetch: typeof fetch = createClient({ tokens: this, fetch: (input, init) => fetch(input, init) });

  /** For `createClient({ tokens: wallet })`. It never asks an issuer: with no token in stock, it gives none. */
  takeToken(
    challenge: Challenge,
    options: WalletTakeOptions = {},
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.#preparer.pausedFor(() => this.#spender.takeToken(challenge, options));
  }

  /** The token of a try of this `request` that failed, until its time for a retry is up. */
  retakeToken(
    challenge: Challenge,
    options: WalletTakeOptions,
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.#preparer.pausedFor(() => this.#spender.retakeToken(challenge, options));
  }

  /** Notes that a token got no receipt. It stays in `undelivered()`, and if its request `hasFailed`, can be retaken. */
  tokenUnconfirmed(_challenge: Challenge, token: Uint8Array, end: { hasFailed: boolean }): Promise<void> {
    return this.#spender.tokenUnconfirmed(token, end);
  }

  /** When the next token for a challenge expires: `Infinity` if that is not known, and `undefined` with no token. */
  nextExpiry(challenge: Challenge): Promise<number | undefined> {
    return this.#spender.nextExpiry(challenge);
  }

  /** Confirms a token from `takeToken()` as accepted. */
  tokenDelivered(_challenge: Challenge, token: Uint8Array): Promise<void> {
    return this.#spender.tokenDelivered(token);
  }

  /** Confirms a token from `takeToken()` as refused. With `isSpent: false` it stays in `undelivered()` instead. */
  tokenRefused(_challenge: Challenge, token: Uint8Array, refusal?: { isSpent: boolean }): Promise<void> {
    return this.#spender.tokenRefused(token, refusal);
  }

  /** How many credentials it has, and until when, by kind, issuer, key and origins. */
  balance(): Promise<Balance[]> {
    return balance(this.#services);
  }

  /** Drops every credential under an issuer's key, from this wallet only. Returns how many there were. */
  discard(options: { keyId: string }): Promise<number> {
    return discard(this.#services, options);
  }

  /** The last 200 entries, newest first. */
  history(): Promise<HistoryEntry[]> {
    return history(this.#services);
  }

  /** Stores a `pqveil/sign` key: `key`, or its text or bytes, or else a new one. */
  addSigningKey(options: AddSigningKeyOptions = {}): Promise<SigningKeyInfo> {
    return addSigningKey(this.#services, options);
  }

  /** Oldest first. */
  signingKeys(): Promise<SigningKeyInfo[]> {
    return signingKeys(this.#services);
  }

  /** Deletes a signing key from this wallet. Backups keep their copies. */
  deleteSigningKey(options: { keyId: string }): Promise<void> {
    return deleteSigningKey(this.#services, options);
  }

  /** A signature, or with `ring` a ring signature. */
  sign(options: WalletSignOptions): Promise<Uint8Array<ArrayBuffer>> {
    return sign(this.#services, options);
  }

  /** Encrypts the pins, the keys, the ballots, the cards, the balances and every credential that is safe to copy. Tell the user of `leftOut`. */
  backup(options: { passphrase: string }): Promise<Backup> {
    return backUp(this.#services, options);
  }

  /** Adds what a backup has and this wallet lacks, all at once or not at all. */
  restore(options: { bytes: Uint8Array; passphrase: string }): Promise<Restored> {
    return restore(this.#services, options);
  }

  /** Stops the workers. Using this object afterwards throws `disposed`. */
  close(): void {
    this.#services.db.close();
  }

  /** Calls `close()`, at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.close();
  }
}
