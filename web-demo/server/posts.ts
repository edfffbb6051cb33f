// What the routes that take and list posts have in common.
import type { Context } from 'hono';
import { MAX_POST_LENGTH, textProblem } from '../shared/text.ts';
import { type Body, malformed, textField } from './body.ts';

export const POSTS_A_PAGE = 20;

export function postText(body: Body): string {
  const text = textField(body, 'text');
  const problem = textProblem('post', text, MAX_POST_LENGTH);
  if (problem) throw malformed(problem);
  return text;
}

/** The number that a page's posts are all below. */
export function pageEnd(c: Context): number {
  const before = Number(c.req.query('before') ?? Number.MAX_SAFE_INTEGER);
  if (!Number.isSafeInteger(before)) throw malformed('"before" must be the number of a post.');
  return before;
}
