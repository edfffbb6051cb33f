/** A ballot's line, and what makes one valid. */
import { fromBase64Url, toBase64Url } from '../../shared/modules/bytes.ts';
import type { LinkableRing, Profile } from '../index.ts';

/** Why a ballot is not valid. A signature of another profile than the poll's is an `invalid-signature`. */
export type BallotFault = 'damaged' | 'another-poll' | 'no-such-choice' | 'invalid-signature';

/** What `poll.check()` finds. Test `isValid`: the object itself is always truthy. */
export type BallotCheck =
  { isValid: true; tag: string; choice: string } | { isValid: false; cause: BallotFault };

/** All of a poll that judging a ballot takes. */
export interface Rules {
  id: string;
  scope: string;
  choices: readonly string[];
  profile: Profile;
  ring: LinkableRing;
}

export interface Ballot {
  pollId: string;
  /** The choice's place in the poll, from 1. */
  number: number;
  signature: Uint8Array;
  tag: string;
}

/** Its colon is no base64url digit, so this is found nowhere inside a ballot. */
export const MARKER = 'pqveil-ballot:';
export const CONTEXT = 'pqveil ballot 1';
/** About twice the longest ballot. */
export const MAX_BALLOT_LENGTH = 32 << 10;

/** The tag comes last and has one length, so a line that is cut anywhere does not match. */
const BALLOT = /^pqveil-ballot:1:([\da-f]{64}):(0|[1-9]\d{0,5}):([\w-]+):([\da-f]{64})$/;

export const FAULTS: Record<BallotFault, string> = {
  damaged: 'is damaged or cut short, or is no ballot',
  'another-poll': 'is for another poll',
  'no-such-choice': 'names a choice that the poll does not have',
  'invalid-signature': 'has an invalid signature',
};

const digitsOf = (bytes: Uint8Array) => toBase64Url(bytes).replaceAll('=', '');

/** The last digit may have unused bits. With any of them set, a ballot would have a second spelling. */
function readSignature(digits: string): Uint8Array | undefined {
  const bytes = fromBase64Url(digits);
  return bytes && digits.endsWith(digitsOf(bytes.subarray(bytes.length - (bytes.length % 3))))
    ? bytes
    : undefined;
}

export const writeBallot = ({ pollId, number, signature, tag }: Ballot) =>
  `${MARKER}1:${pollId}:${number}:${digitsOf(signature)}:${tag}`;

/** The ballot, if it is valid. */
export function judge({ id, scope, choices, profile, ring }: Rules, text: string): Ballot | BallotFault {
  const match = text.length <= MAX_BALLOT_LENGTH && BALLOT.exec(text.trim());
  const signature = match && readSignature(match[3]);
  if (!match || !signature) return 'damaged';
  const [, pollId, digits, , tag] = match;
  if (pollId !== id) return 'another-poll';
  const number = Number(digits);
  const message = choices[number - 1];
  if (message === undefined) return 'no-such-choice';
  const isValid = ring.verify({ signature, tag, scope, message, context: CONTEXT, profile });
  return isValid ? { pollId, number, signature, tag } : 'invalid-signature';
}

/** A slice would keep its whole line in memory for as long as the caller keeps the tag. */
export const ownTag = ({ tag }: Ballot) => structuredClone(tag);
