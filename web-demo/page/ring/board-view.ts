// The posts, each with the verdict of this browser once the reader has asked for one.
import type { Post } from '../../shared/ring.js';
import { badge, card, el, hint, keepingFocus, listOr } from '../dom.js';

/** Covers the whole post, so that a verdict never passes to other words under the same signature. */
const identity = ({ text, after, signature }: Post) => JSON.stringify([text, after, signature]);

export function boardView(actions: { check(post: Post): void; refresh(): void }) {
  const verdicts = new Map<string, boolean>();
  const list = el('div');
  const refresh = el('button', { onclick: actions.refresh }, 'Refresh');

  function verdict(post: Post): HTMLElement {
    const isValid = verdicts.get(identity(post));
    if (isValid === undefined) return badge('plain', 'Not checked here');
    return isValid ? badge('good', 'Signed by a member') : badge('bad', 'Invalid signature');
  }

  function row(post: Post, number: number): HTMLLIElement {
    const properties = { id: `check-${number}`, ariaLabel: `Check: post ${number}` };
    return el(
      'li',
      {},
      el('div', {}, el('q', {}, post.text), hint(`Post ${number}`)),
      verdict(post),
      el('button', { ...properties, onclick: () => actions.check(post) }, 'Check'),
    );
  }

  return {
    element: card(
      'The board',
      hint('The latest posts. The server checked each, but you need not take its word.'),
      list,
      refresh,
    ),

    mark(post: Post, isValid: boolean): void {
      verdicts.set(identity(post), isValid);
    },

    draw({ posts, total }: { posts: Post[]; total: number }): void {
      const rows = posts.map((post, index) => row(post, total - index));
      keepingFocus(refresh, () => list.replaceChildren(listOr('No posts yet.', rows)));
    },
  };
}
