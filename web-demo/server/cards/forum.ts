import { Hono } from 'hono';
import { POSTS_A_DAY, postProblem } from '../../shared/cards.ts';
import { type Body, malformed, textField } from '../body.ts';
import { Refusal } from '../refusal.ts';
import { ForumData } from './forum-data.ts';
import { guardedRoute, type Site } from './guarded.ts';

/** A pseudonym gives each person one account, and a rate limit counts their posts, even the anonymous ones. */
export function createForum(site: Site) {
  const data = new ForumData(site.db);

  const signIn = guardedRoute(site, 'sign-in', {
    policy: { disclose: ['country'], pseudonym: { scope: 'forum' } },
    act: ({ answer, shown }) => ({ ...answer, ...data.join(String(shown.pseudonym)) }),
  });

  /** A post's `session` is the id of its author's sign-in. An anonymous post has none. */
  function readPost(body: Body) {
    const text = textField(body, 'text');
    const problem = postProblem(text);
    if (problem) throw malformed(problem);
    if (body.session === undefined) return { text, member: null };
    const member = signIn.answers.find(textField(body, 'session'))?.member;
    if (member) return { text, member };
    throw new Refusal(403, 'signed-out', 'The forum does not know this sign-in. Sign in again.');
  }

  const post = guardedRoute(site, 'post', {
    policy: { rateLimit: { scope: 'forum', limit: POSTS_A_DAY, per: 'day' } },
    check: readPost,
    act({ answer: { at, learned }, body }) {
      const { text, member } = readPost(body);
      data.addPost({ text, member, at });
      const author = member ? [{ text: `Your sign-in, which says that Member ${member} wrote it.` }] : [];
      return { at, learned: [...learned, { text: 'The text of your post.' }, ...author] };
    },
  });

  return new Hono()
    .route('/', signIn.api)
    .route('/', post.api)
    .get('/posts', (c) => {
      const before = Number(c.req.query('before') ?? Number.MAX_SAFE_INTEGER);
      if (!Number.isSafeInteger(before)) throw malformed('"before" must be the number of a post.');
      return c.json(data.postsBefore(before));
    });
}
