/** What `wallet.cards` and `wallet.credits` take and give. Times are milliseconds since 1970. */
import type { AttributeValue, PolicyFact } from '../../credential/index.ts';
import type { PqveilError } from '../../shared/checks/error.ts';

export type { AttributeValue };

/** One thing that a site learns: a fact from `describePolicy()`, or the `link` that a retry or a balance's update makes. */
export interface Disclosure extends Omit<PolicyFact, 'kind'> {
  kind: PolicyFact['kind'] | 'link';
}

/** A public key for cards or for balances. */
export interface CardKey {
  keyId: string;
  scheme: string;
  /** What `pin()` takes. */
  text: string;
}

/** An issuer of cards, or a seller of balances, that the wallet trusts. */
export interface CardIssuer {
  /** The host of `url`, which is also the name in each key. */
  issuer: string;
  url: string;
  keys: CardKey[];
}

/** What the `pin()` of cards and of credits takes. */
export interface CardPinOptions {
  /** Where the issuer's handler is mounted. A bare origin means the handler's default path. */
  url: string | URL;
  /** One to four public keys, or their text or bytes. Each must be named after the host of `url`. */
  keys: readonly ({ toBytes(): Uint8Array } | string | Uint8Array)[];
}

/** How to reach an issuer. */
export interface LoginOptions {
  /** Sent to the issuer, such as for authentication. They are not stored. */
  headers?: HeadersInit | undefined;
  /** Whether the issuer gets its cookies, as in `fetch`. The default is `same-origin`. */
  credentials?: 'omit' | 'same-origin' | 'include' | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** What is listed of both a card and a balance. */
export interface HeldInfo {
  /** It means something only to this wallet and its backups. */
  id: string;
  issuer: string;
  keyId: string;
  attributes: Record<string, AttributeValue>;
  /** When its key expires, if the issuer has told. */
  expiresAt: number | undefined;
  /** One under a key that is no longer pinned is kept, and not used. */
  isPinned: boolean;
}

/** A credential that can be shown any number of times. */
export interface Card extends HeldInfo {
  issuedAt: number;
}

/** Credits from one purchase. */
export interface CreditBalance extends HeldInfo {
  amount: number;
  /** How much of `amount` was sent in a payment that got no answer. */
  pending: number;
  boughtAt: number;
}

/** A rate limit that this wallet has drawn on. */
export interface Allowance {
  issuer: string;
  scope: string;
  epoch: string;
  limit: number;
  /** As far as this wallet knows. Another device may have used some. */
  left: number;
  endsAt: number;
}

/** What the user is asked before a site gets any answer. */
export interface Question {
  /** The site that asks. */
  origin: string;
  issuer: string;
  /** All that the proof tells the site. */
  learns: Disclosure[];
  /** Whether the site can also link this to an earlier attempt, which it refused or did not answer. */
  isRetry: boolean;
  /** Why the wallet cannot answer, if so. The call throws it once the user has been asked. */
  obstacle: PqveilError | undefined;
  /** The call's own, for closing a dialog. */
  signal: AbortSignal;
}

/** A question about showing a card. */
export interface ShowingQuestion extends Question {
  card: Card | undefined;
  /** Under a rate limit, how many showings are left before this one. */
  left: number | undefined;
}

/** A question about a payment. */
export interface PaymentQuestion extends Question {
  price: number;
  balance: CreditBalance | undefined;
}

/** What `cards.fetch()` takes, beside the options of `fetch`. */
export interface ShowingInit extends RequestInit {
  /** Asks the user. Only `true` agrees. */
  consent: (question: ShowingQuestion) => boolean | Promise<boolean>;
  /** The id of the card to show, where a restored backup has left a choice. */
  card?: string | undefined;
}

/** What `credits.fetch()` takes, beside the options of `fetch`. */
export interface PaymentInit extends RequestInit {
  /** Asks the user. Only `true` agrees. */
  consent: (question: PaymentQuestion) => boolean | Promise<boolean>;
}

/** A card or a balance that an issuer gave. */
export interface CardIssuedEntry {
  type: 'issued';
  at: number;
  issuer: string;
  keyId: string;
  /** Of a balance. */
  amount?: number | undefined;
}

/** A showing or a payment, and what the site learned from it. */
export interface CardShownEntry extends Omit<CardIssuedEntry, 'type' | 'amount'> {
  type: 'shown';
  origin: string;
  learned: Disclosure[];
  /** Of a payment. */
  amount?: number | undefined;
  proofBytes: number;
  /** How long the proof took to make. */
  milliseconds: number;
  outcome: 'accepted' | 'refused' | 'unconfirmed';
}

/** Something that the wallet did with a card or a balance. */
export type CardEntry = CardIssuedEntry | CardShownEntry;

/** What `wallet.cards` and `wallet.credits` both do, each with its own issuers and history. */
export interface Pocket {
  /** Trusts exactly these keys of an issuer, in place of any pinned before. No other key is ever used. */
  pin(options: CardPinOptions): Promise<CardIssuer>;
  /** Stops trusting an issuer. What it gave stays, and can be used once its key is pinned again. */
  unpin(options: { issuer: string }): Promise<void>;
  /** The pinned issuers. */
  issuers(): Promise<CardIssuer[]>;
  /** Newest first. Cards and credits keep their last 200 entries between them. */
  history(): Promise<CardEntry[]>;
}

/** A wallet's many-show credentials. They are experimental. */
export interface Cards extends Pocket {
  /** Gets a card from a pinned issuer, or renews it. After any failure, call it again. */
  get(options: { issuer: string } & LoginOptions): Promise<Card>;
  /** Renews a card, and shows the issuer no other secret's holder id. */
  renew(options: { id: string } & LoginOptions): Promise<Card>;
  /** Newest first. */
  list(): Promise<Card[]>;
  /** Drops a card. Its secret stays, so a later card has the same pseudonyms. */
  discard(options: { id: string }): Promise<void>;
  /** The rate limits that have been drawn on, and whose epochs have not ended. */
  allowances(): Promise<Allowance[]>;
  /** A `fetch` that answers a guard's challenge if the user agrees. It sends no cookies or referrer unless asked to. */
  fetch(input: RequestInfo | URL, init: ShowingInit): Promise<Response>;
}

/** A wallet's spendable balances. They are experimental. */
export interface Credits extends Pocket {
  /** Collects the balance for an order. After any failure, call it again with the same order. */
  buy(options: { issuer: string; order: string } & LoginOptions): Promise<CreditBalance>;
  /** Purchases that were begun and not finished, for `buy()`. */
  orders(): Promise<{ issuer: string; order: string }[]>;
  /** Those that are not empty, newest first. */
  list(): Promise<CreditBalance[]>;
  /** A `fetch` that pays a route's price if the user agrees. Repeating a call whose reply was lost does not pay twice. */
  fetch(input: RequestInfo | URL, init: PaymentInit): Promise<Response>;
}
