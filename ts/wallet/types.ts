/** What a wallet takes and gives. Times are milliseconds since 1970. */
import type { BlindScheme, IssuerPublicKey } from '../blind/index.ts';
import type { Ring } from '../ring/index.ts';
import type { BytesOrString } from '../shared/checks/arguments.ts';
import type { Profile, SigningKey, SignScheme } from '../sign/index.ts';

/** What `Wallet.open()` takes. */
export interface OpenOptions {
  /** Tabs of one origin that open the same name share one wallet. */
  name: string;
  /** Starts a worker that calls `serveWallet()`. A large top-up asks for up to four. The default is the package's own. */
  worker?: (() => Worker) | undefined;
}

/** `privacy-pass` answers challenges, and `blind` is shown under a verifier's context. They never mix. */
export type CredentialKind = 'privacy-pass' | 'blind';

/** What `pin()` takes. */
export interface PinOptions {
  /** Its name, in any letter case. For Privacy Pass, what challenges call it: usually its host. */
  issuer: string;
  /** One to four keys, or their text or bytes. Without a directory to say which expires first, the first is spent first. */
  keys: readonly (IssuerPublicKey | string | Uint8Array)[];
  /** Any URL on a Privacy Pass issuer's origin. The default is the one pinned before, if any. */
  url?: string | URL | undefined;
}

/** An issuer's public key. */
export interface KeyInfo {
  keyId: string;
  scheme: BlindScheme;
  /** What `pin()` and `IssuerPublicKey.fromText()` take. */
  text: string;
  /** A key of format 1 falls short of its security level, and its issuer should rotate it. */
  format: 1 | 2;
  /** Whether showing a `blind` credential twice names its holder. `request()` then needs `tracing: true`. */
  tracing: boolean;
  /** `token` is that of a `blind` credential. */
  sizes: IssuerPublicKey['sizes'];
  /** When its credentials expire, if the issuer's directory has told. */
  expiresAt?: number | undefined;
}

/** An issuer that the wallet trusts, and its keys. */
export interface PinnedIssuer {
  issuer: string;
  url: string | undefined;
  keys: KeyInfo[];
}

/** How an issuer's directory differs from its pins. Only `pin()` accepts the difference. */
export interface DirectoryChanges {
  /** Listed, and not pinned. */
  added: KeyInfo[];
  /** Pinned, and no longer listed. */
  removed: KeyInfo[];
}

/** How far a top-up or a request has come. */
export interface Progress {
  /** Credentials that have been stored, ready to spend. */
  done: number;
  total: number;
}

/** What `topUp()` and `request()` both take. */
export interface IssuanceOptions {
  /** The name that it was pinned under. */
  issuer: string;
  /** How many to add, up to 10,000. Requests left pending are sent first, and count towards it. */
  count: number;
  /** Requests sent at once, up to 100. The default is 20. */
  batchSize?: number | undefined;
  /** Told as credentials are stored. */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

/** What `topUp()` takes. */
export interface TopUpOptions extends IssuanceOptions {
  /** Exactly the `originNames` of the site's challenge, in its order. */
  originNames: readonly string[];
  /** Sent with token requests, such as for authentication. They are not stored. */
  headers?: HeadersInit | undefined;
  /** Whether token requests carry cookies, as in `fetch`. The default is `same-origin`. */
  credentials?: 'omit' | 'same-origin' | 'include' | undefined;
}

/** What `request()` takes. */
export interface RequestOptions extends IssuanceOptions {
  /** Agrees to a tracing key, whose credentials stay out of backups. Without it, such a key throws `tracing-key`. */
  tracing?: boolean | undefined;
  /** Carries requests to the issuer. Returns its responses in order, with `undefined` where it gave none. */
  send: (batch: {
    keyId: string;
    requests: Uint8Array<ArrayBuffer>[];
    signal: AbortSignal | undefined;
  }) => Promise<readonly (Uint8Array | undefined)[]>;
}

/** What a top-up or a request got. */
export interface Issued {
  /** Fewer than `count` if the issuer stopped answering. The unanswered requests stay pending. */
  added: number;
  /** The key of the last batch. Earlier ones may have resent requests that were pending under other keys. */
  keyId: string;
}

/** Credentials that can stand in for each other. */
export interface Balance {
  kind: CredentialKind;
  issuer: string;
  keyId: string;
  /** Empty for `blind`. */
  originNames: readonly string[];
  /** Credentials under a key that is no longer pinned are kept, and not spent. */
  isPinned: boolean;
  /** When they expire, if the issuer's directory has told. */
  expiresAt: number | undefined;
  /** Waiting for the issuer's response. */
  pending: number;
  /** Can be spent. */
  ready: number;
  /** Given out, and not yet confirmed. */
  taken: number;
  /** Were pending or ready when their key expired. `discard()` drops them. */
  expired: number;
}

/** A credential whose token has been given out. */
export interface TakenCredential {
  /** What `confirm()`, `recover()` and `putBack()` take. */
  id: string;
  kind: CredentialKind;
  issuer: string;
  keyId: string;
  originNames: readonly string[];
  context: Uint8Array<ArrayBuffer>;
  /** In milliseconds since 1970. */
  takenAt: number;
}

/** For `blind`, what `publicKey.verify()` needs. For `privacy-pass`, `token` is the whole token. */
export interface ShownToken extends TakenCredential {
  token: Uint8Array<ArrayBuffer>;
  message: Uint8Array<ArrayBuffer>;
}

/** What `takeToken()` and `retakeToken()` take. */
export interface WalletTakeOptions {
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
  /** The same for a request and its retry. */
  request?: string | undefined;
  /** Whether that request changes something. Its retry then has an hour to come, and otherwise three minutes. */
  isWrite?: boolean | undefined;
}

/** How a site answered a token. */
export type Outcome = 'accepted' | 'refused';

interface Entry {
  /** In milliseconds since 1970. */
  at: number;
  kind: CredentialKind;
  issuer: string;
  keyId: string;
}

/** One batch from an issuer. Sizes and times are the whole batch's. */
export interface IssuedEntry extends Entry {
  type: 'issued';
  count: number;
  issuerSaw: { requestIds: string[]; requestBytes: number; responseBytes: number };
  /** `request` and `finalize` are sums over the workers. `request` leaves out resumed requests, and `issue` includes the network. */
  milliseconds: { request: number; issue: number; finalize: number };
}

/** One token given out. */
export interface ShownEntry extends Entry {
  type: 'shown';
  id: string;
  /** `context` is cut to 1,024 bytes. */
  siteSaw: { message: Uint8Array; context: Uint8Array; originNames: readonly string[]; tokenBytes: number };
  /** The cryptography that the spend waited for, which leaves out a proof that was prepared. */
  milliseconds: { show: number };
  outcome: Outcome | 'unconfirmed' | 'put-back';
}

/** Something that the wallet did, and what the other side saw of it. */
export type HistoryEntry = IssuedEntry | ShownEntry;

/** What `addSigningKey()` takes. */
export interface AddSigningKeyOptions {
  label?: string | undefined;
  /** A key to store, or its text or bytes. Without one, the wallet makes a key. */
  key?: SigningKey | string | Uint8Array | undefined;
  /** Of a new key. The default is `am2`. `am1` is weaker, and only for joining a ring of `am1` keys. */
  scheme?: SignScheme | undefined;
}

/** What is public about a stored signing key. */
export interface SigningKeyInfo {
  keyId: string;
  label: string;
  /** A ring's members all have one scheme. */
  scheme: SignScheme;
  /** What `VerifyingKey.fromText()` takes, and a line of a ring file. */
  publicKey: string;
  /** In milliseconds since 1970. */
  createdAt: number;
}

/** What the wallet's `sign()` takes. */
export interface WalletSignOptions {
  /** The stored key to sign with. */
  keyId: string;
  message: BytesOrString | Blob;
  context?: BytesOrString | undefined;
  profile?: Profile | undefined;
  /** A ring that the key is in, or its text or bytes. With one, the signature is a ring signature. */
  ring?: Ring | string | Uint8Array | undefined;
}

/** Credentials that a backup does not hold, since a second copy of them could get their holder traced. */
export interface LeftOut {
  /** Of a one-more scheme, and could still take another response. */
  pending: number;
  /** Under a tracing key, and could still be shown under a new context. */
  unshown: number;
}

/** An encrypted file, and what it does not hold. */
export interface Backup {
  bytes: Uint8Array<ArrayBuffer>;
  leftOut: LeftOut;
  /** Ids of spent credentials that there was no room for. Restoring an older backup beside it could revive those. */
  spentLeftOut: number;
}

/** What `restore()` changed. */
export interface Restored {
  /** When the backup was made, in milliseconds since 1970. */
  createdAt: number;
  /** What this wallet did not have. */
  added: { credentials: number; signingKeys: number; issuers: number };
  /** How many of the added credentials can be spent now, unless another copy spent them after the backup was made. */
  spendable: number;
  /** The added credentials, as `balance()` counts them. This says why the others cannot be spent. */
  addedBalance: Balance[];
  /** How many cards this wallet did not have. */
  cards: number;
  /** How many balances this wallet did not have. */
  balances: number;
  /** How many member keys this wallet did not have. Their ballots come with them. */
  memberKeys: number;
  /** Credentials that this wallet held, and the backup knows to be spent. */
  removed: number;
  /** Those, as `balance()` counted them. */
  removedBalance: Balance[];
  /** Credentials that were ready here, and whose tokens the backup knows to be given out. They are now in `undelivered()`. */
  takenElsewhere: number;
  /** Credentials in the backup that this wallet knows to be spent. */
  alreadySpent: number;
  leftOut: LeftOut;
}
