// Everyone's posts, a page at a time.
import type { Post } from '../../shared/cards.js';
import { card, el, hint, listOr } from '../dom.js';
import { actions } from '../forms/panel.js';
import { sentenceFor } from '../forms/problems.js';
import { get } from '../http.js';
import { formatTime } from './learned-view.js';

function row({ member, text, at }: Post): HTMLLIElement {
  const author = member === null ? 'Anonymous' : `Member ${member}`;
  const words = el('p', { className: 'post', dir: 'auto' }, text);
  return el('li', {}, el('div', {}, words, hint(`${author}, ${formatTime(at)}`)));
}

export function postsView(onRefresh: () => void) {
  let posts: Post[] = [];
  let loads = 0;
  const list = el('div');
  const outage = el('p', { role: 'alert', className: 'notice warn', hidden: true });
  const refresh = el('button', { onclick: onRefresh }, 'Refresh');
  const older = el('button', { hidden: true, onclick: () => load(posts) }, 'Show older posts');

  /** Fetches the page that follows `kept`. It never fails, so that no published post is reported as lost. */
  async function load(kept: Post[] = []): Promise<void> {
    const turn = ++loads;
    const oldest = kept.at(-1);
    try {
      const page = await get<Post[]>(`cards/posts${oldest ? `?before=${oldest.number}` : ''}`);
      if (turn !== loads) return;
      posts = [...kept, ...page];
      list.replaceChildren(listOr('No posts yet.', posts.map(row)));
      const isAll = (posts.at(-1)?.number ?? 1) === 1;
      if (isAll && document.activeElement === older) refresh.focus();
      older.hidden = isAll;
      outage.hidden = true;
    } catch (error) {
      if (turn !== loads) return;
      outage.textContent = `The posts could not be loaded. ${sentenceFor(error)}`;
      outage.hidden = false;
    }
  }

  return { element: card('The forum: all posts', list, outage, actions(refresh, older)), load: () => load() };
}
