import { Hono } from 'hono';
import { POSTS_A_DAY } from '../../shared/cards.ts';
import { type Body, textField } from '../body.ts';
import { pageEnd, postText } from '../posts.ts';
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
    const text = postText(body);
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
    .get('/posts', (c) => c.json(data.postsBefore(pageEnd(c))));
}
