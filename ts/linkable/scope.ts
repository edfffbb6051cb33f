/** Scopes and tags, as callers write them. */
import { input, invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { fromHex } from '../shared/modules/bytes.ts';

/** An empty scope is refused: every program that left its own unset would share it, and see the same tags. */
export function scopeBytes(scope: unknown): Uint8Array {
  const bytes = scope === undefined ? undefined : input('scope', scope);
  if (bytes?.length) return bytes;
  throw new PqveilError(
    'invalid-argument',
    `scope is ${bytes ? 'empty' : 'missing'}. Name what a member may do once, as in "https://example.com/polls/7". ` +
      'For a signature without a tag, use signUnlinkable() and verifyUnlinkable().',
  );
}

/** A tag has one spelling, or a member could be counted once for each. Any other gives bytes that never verify. */
export function tagBytes(tag: unknown): Uint8Array {
  if (typeof tag !== 'string') throw invalid('tag', 'the string that sign() gave', tag);
  return /^[0-9a-f]{64}$/.test(tag) ? fromHex(tag) : new Uint8Array();
}
