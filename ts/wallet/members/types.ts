/** What `wallet.members` takes and gives. Times are milliseconds since 1970. */
import type { LinkableRing, MemberKey, Profile } from '../../linkable/index.ts';
import type { Poll } from '../../linkable/poll/index.ts';
import type { BytesOrString } from '../../shared/checks/arguments.ts';

/** What `members.addKey()` takes. */
export interface AddMemberKeyOptions {
  /** A name for the user to know it by. */
  label?: string | undefined;
  /** A key to store, or its text or bytes. Without one, the wallet makes a key. */
  key?: MemberKey | string | Uint8Array | undefined;
}

/** What is public about a stored member key. */
export interface MemberKeyInfo {
  /** What the other calls name it by. */
  keyId: string;
  /** What it was added with. */
  label: string;
  /** What `MemberPublicKey.fromText()` takes, and a line of a ring file. */
  publicKey: string;
  /** When it was added. */
  createdAt: number;
}

/** What `members.signUnlinkable()` takes. */
export interface MemberSignOptions {
  /** The stored key to sign with. */
  keyId: string;
  /** A ring that the key is in, or its text or bytes. */
  ring: LinkableRing | string | Uint8Array;
  /** What to sign. */
  message: BytesOrString | Blob;
  /** What the signature is for. It verifies under no other context. */
  context?: BytesOrString | undefined;
  /** The default is `fast`. */
  profile?: Profile | undefined;
}

/** What `members.sign()` takes. */
export interface ScopedSignOptions extends MemberSignOptions {
  /** What a member may do once at this site, such as `petition/7`. The wallet puts the page's origin before it. */
  scope: string;
}

/** What `members.sign()` gives. */
export interface ScopedSignature {
  /** Differs each time. */
  signature: Uint8Array<ArrayBuffer>;
  /** The same each time for one key, one origin and one scope. */
  tag: string;
  /** What it verifies under: the page's origin, a space, and the given scope. A verifier builds this for itself. */
  scope: string;
}

/** What to show a user before a vote. */
export interface PollInfo {
  /** A digest of the whole poll. */
  id: string;
  /** The only site that the wallet sends its ballots to. */
  origin: string;
  /** What it asks. */
  question: string;
  /** The answers, in order. */
  choices: readonly string[];
  /** How many members its ring has. A ballot hides among no more than these. */
  size: number;
  /** This wallet's keys that may vote in it, oldest first. */
  keyIds: string[];
}

/** What `members.vote()` takes. */
export interface VoteOptions {
  /** The stored key to vote with. */
  keyId: string;
  /** The poll, or the text of its file. */
  poll: Poll | string;
  /** The text of one of its choices. */
  choice: string;
  /** The ballot box, which must be on the poll's origin. A relative URL is the page's. */
  url: string | URL;
  /** Aborts the call, which then throws `aborted`. A ballot that has been stored stays `unconfirmed`. */
  signal?: AbortSignal | undefined;
}

/** One key's vote in one poll. */
export interface BallotInfo {
  /** What `resend()` and `forgetBallot()` take. */
  id: string;
  /** The poll's `id`. */
  pollId: string;
  /** The key that voted. */
  keyId: string;
  /** The poll's origin. */
  origin: string;
  /** The ballot box that it was last sent to. */
  url: string;
  /** The poll's question. */
  question: string;
  /** The text of the choice. */
  choice: string;
  /** It ends the ballot's line in the ballots file, so the voter can find it there. */
  tag: string;
  /** When it was signed. */
  createdAt: number;
  /** `unconfirmed` until the box answers. It is `refused` if the box has another ballot of this key, which stands. */
  outcome: 'unconfirmed' | 'accepted' | 'refused';
}

/** A ballot that the box has accepted. */
export interface CastBallot extends BallotInfo {
  /** Whether an earlier call made it, so that this one cast no new vote. */
  isRepeat: boolean;
}

/** Keys of `pqveil/linkable`, and what they sign. Experimental. */
export interface Members {
  /** Stores a member key: `key`, or else a new one. */
  addKey(options?: AddMemberKeyOptions): Promise<MemberKeyInfo>;
  /** Oldest first. */
  keys(): Promise<MemberKeyInfo[]>;
  /** Deletes a key and its ballots from this wallet. Backups keep their copies. */
  deleteKey(options: { keyId: string }): Promise<void>;
  /** Signs as one of a ring, with a tag for a scope of this page's origin. */
  sign(options: ScopedSignOptions): Promise<ScopedSignature>;
  /** Signs as one of a ring, with no tag. */
  signUnlinkable(options: MemberSignOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Checks a poll's file, and says what it asks and which keys may answer. */
  readPoll(options: { poll: Poll | string }): Promise<PollInfo>;
  /** Signs a ballot, stores it and sends it. The same call again sends the same ballot, and another choice throws `already-used`. */
  vote(options: VoteOptions): Promise<CastBallot>;
  /** Oldest first. */
  ballots(): Promise<BallotInfo[]>;
  /** Sends an `unconfirmed` ballot again. It needs neither the poll nor the worker. */
  resend(options: { id: string; signal?: AbortSignal | undefined }): Promise<CastBallot>;
  /** Deletes this wallet's record of a vote. A box that has the ballot keeps it, and refuses another. */
  forgetBallot(options: { id: string }): Promise<void>;
}
