/** Files that hold a poll or a ring of member keys, which are larger than any other text. */
import { LinkableRing } from '../linkable/index.ts';
import { Poll } from '../linkable/poll/index.ts';
import { about } from './errors.ts';
import { labelOf, withoutFancyQuotes } from './key-text.ts';
import { MAX_TEXT_BYTES, readText } from './read.ts';

const MAX_RING_BYTES = 384 << 20;
const HEAD_LENGTH = 1 << 20;

export const looksLikePoll = (text: string) => /^pqveil poll \d/m.test(text.slice(0, HEAD_LENGTH));

export const hasMemberKeys = (text: string) => labelOf(text.slice(0, HEAD_LENGTH)).endsWith(':linkable');

/** Reads past the usual limit only in a file that starts as one of these. */
export const readLongText = (path: string) =>
  readText(path, (head) => (looksLikePoll(head) || hasMemberKeys(head) ? MAX_RING_BYTES : MAX_TEXT_BYTES));

export const parsePoll = (path: string, text: string) => about(path, () => Poll.fromText(text));

export const readPoll = async (path: string) => parsePoll(path, await readLongText(path));

export const parseMemberRing = (path: string, text: string) =>
  about(path, () => LinkableRing.fromText(withoutFancyQuotes(text)));

export function describePoll({ id, question, choices, origin, profile, ring }: Poll) {
  return { type: 'poll', pollId: id, question, choices, origin, profile, ringId: ring.id, size: ring.size };
}
