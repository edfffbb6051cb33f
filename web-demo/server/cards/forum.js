import { Hono } from 'hono';
import { postProblem } from '../../shared/cards.js';
import { malformed, textField } from '../body.js';
import { Refusal } from '../refusal.js';
import { guardedRoute } from './guarded.js';

/**
 * A post's `session` is the id of its author's sign-in. An anonymous post has none.
 * @param {import('../body.js').Body} body
 * @param {import('./site-data.js').SiteData} data
 */
function readPost(body, data) {
  const text = textField(body, 'text');
  const problem = postProblem(text);
  if (problem) throw malformed(problem);
  if (body.session === undefined) return { text, member: null };
  const member = data.answerTo('sign-in', textField(body, 'session'))?.member;
  if (member) return { text, member };
  throw new Refusal(403, 'signed-out', 'The forum does not know this sign-in. Sign in again.');
}

/** A pseudonym gives each person one account, and a rate limit counts their posts, even the anonymous ones. */
export function createForum() {
  const signIn = guardedRoute('sign-in', {
    act: ({ answer, shown, data }) => ({ ...answer, ...data.join(String(shown.pseudonym)) }),
  });

  const post = guardedRoute('post', {
    read: readPost,
    act({ answer: { at, learned }, input: { text, member }, data }) {
      data.addPost({ text, member, at });
      const author = member ? [{ text: `Your sign-in, which says that Member ${member} wrote it.` }] : [];
      return { at, learned: [...learned, { text: 'The text of your post.' }, ...author] };
    },
  });

  /** @type {Hono<{ Variables: { parties: import('./parties.js').Parties } }>} */
  const app = new Hono();
  return app
    .route('/', signIn)
    .route('/', post)
    .get('/posts', (c) => {
      const before = Number(c.req.query('before') ?? Number.MAX_SAFE_INTEGER);
      if (!Number.isSafeInteger(before)) throw malformed('"before" must be the number of a post.');
      return c.json(c.var.parties.data.postsBefore(before));
    });
}
