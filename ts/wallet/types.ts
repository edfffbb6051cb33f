/** What a wallet takes and gives. Times are milliseconds since 1970. */
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import type { BlindScheme } from '../blind/schemes.ts';
import type { Ring } from '../ring/ring.ts';
import type { BytesOrString } from '../runtime/arguments.ts';
import type { Profile } from '../sign/options.ts';

export interface OpenOptions {
  /** Tabs of one origin that open the same name share one wallet. */
  name: string;
  /** Starts a worker that calls `serveWallet()`. The default is the package's own. */
  worker?: (() => Worker) | undefined;
}

/** `privacy-pass` answers challenges, and `blind` is shown under a verifier's context. They never mix. */
export type CredentialKind = 'privacy-pass' | 'blind';

export interface PinOptions {
  /** Its name, in any letter case. For Privacy Pass, what challenges call it: usually its host. */
  issuer: string;
  /** One to four keys, or their text or bytes. Credentials under the first are spent first. */
  keys: readonly (IssuerPublicKey | string | Uint8Array)[];
  /** Any URL on a Privacy Pass issuer's origin. The default is the one pinned before, if any. */
  url?: string | URL | undefined;
}

export interface KeyInfo {
  keyId: string;
  scheme: BlindScheme;
  /** What `pin()` and `IssuerPublicKey.fromText()` take. */
  text: string;
  sizes: IssuerPublicKey['sizes'];
}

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

export interface Progress {
  /** Credentials that have been stored, ready to spend. */
  done: number;
  total: number;
}

export interface IssuanceOptions {
  issuer: string;
  /** How many to add, up to 10,000. Requests left pending are sent first, and count towards it. */
  count: number;
  /** Requests sent at once, up to 100. The default is 20. */
  batchSize?: number | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface TopUpOptions extends IssuanceOptions {
  /** Exactly the `originNames` of the site's challenge, in its order. */
  originNames: readonly string[];
  /** Sent with token requests, such as for authentication. They are not stored. */
  headers?: HeadersInit | undefined;
}

export interface RequestOptions extends IssuanceOptions {
  /** Carries requests to the issuer. Returns its responses in order, with `undefined` where it gave none. */
  send: (batch: {
    keyId: string;
    requests: Uint8Array<ArrayBuffer>[];
    signal: AbortSignal | undefined;
  }) => Promise<readonly (Uint8Array | undefined)[]>;
}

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
  pending: number;
  ready: number;
  /** Given out, and not yet confirmed. */
  taken: number;
}

/** A credential whose token has been given out. */
export interface TakenCredential {
  id: string;
  kind: CredentialKind;
  issuer: string;
  keyId: string;
  originNames: readonly string[];
  context: Uint8Array<ArrayBuffer>;
  takenAt: number;
}

/** For `blind`, what `publicKey.verify()` needs. For `privacy-pass`, `token` is the whole token. */
export interface ShownToken extends TakenCredential {
  token: Uint8Array<ArrayBuffer>;
  message: Uint8Array<ArrayBuffer>;
}

export type Outcome = 'accepted' | 'refused';

interface Entry {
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
  /** `request` leaves out resumed requests, and `issue` includes the network. */
  milliseconds: { request: number; issue: number; finalize: number };
}

/** One token given out. */
export interface ShownEntry extends Entry {
  type: 'shown';
  id: string;
  /** `context` is cut to 1,024 bytes. */
  siteSaw: { message: Uint8Array; context: Uint8Array; originNames: readonly string[]; tokenBytes: number };
  milliseconds: { show: number };
  outcome: Outcome | 'unconfirmed' | 'put-back';
}

export type HistoryEntry = IssuedEntry | ShownEntry;

export interface SigningKeyInfo {
  keyId: string;
  label: string;
  /** What `VerifyingKey.fromText()` takes, and a line of a ring file. */
  publicKey: string;
  createdAt: number;
}

export interface WalletSignOptions {
  keyId: string;
  message: BytesOrString | Blob;
  context?: BytesOrString | undefined;
  profile?: Profile | undefined;
  /** A ring that the key is in, or its text or bytes. With one, the signature is a ring signature. */
  ring?: Ring | string | Uint8Array | undefined;
}

/** Credentials that a backup does not hold, since a second copy of them could get their holder traced. */
export interface LeftOut {
  /** Could still take another response. */
  pending: number;
  /** Could still be shown under a new context. */
  unshown: number;
}

export interface Backup {
  bytes: Uint8Array<ArrayBuffer>;
  leftOut: LeftOut;
}

export interface Restored {
  /** When the backup was made. */
  createdAt: number;
  /** What this wallet did not have. */
  added: { credentials: number; signingKeys: number; issuers: number };
  /** Credentials that this wallet held, and the backup knows to be spent. */
  removed: number;
  /** Credentials in the backup that this wallet knows to be spent. */
  alreadySpent: number;
  leftOut: LeftOut;
}
