import { FILE_CHANGED, type Sentences } from '../forms/problems.ts';

export const UNREADABLE_FILE: Sentences = { 'read-failed': FILE_CHANGED };

/** For a pasted key that does not parse. */
export function notAKey(kind: 'public' | 'secret'): Sentences {
  const damaged = `That is not a whole ${kind} key. Paste all of it, and nothing else.`;
  const other = `That is another kind of key. Paste the ${kind} half of a signing key.`;
  return {
    malformed: damaged,
    truncated: damaged,
    'too-large': damaged,
    'invalid-argument': damaged,
    'wrong-kind': other,
    'unknown-scheme': other,
    'unsupported-version': 'That key is from a newer release than this page.',
  };
}
