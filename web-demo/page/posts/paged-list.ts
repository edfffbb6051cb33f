// Everyone's posts, newest first, a page at a time.
import { card, el, keepingFocus, listOr, warning } from '../dom.ts';
import { actions, button } from '../forms/panel.ts';
import { sentenceFor } from '../forms/problems.ts';
import { get } from '../http.ts';
import './posts.css';

interface ListOptions<Post> {
  title: string;
  /** Of the API, which takes `?before=<number>`. The first post has number 1. */
  path: string;
  above?: HTMLElement[];
  row(post: Post): HTMLLIElement;
  /** Runs when the visitor asks for a refresh, beside the list's own request. */
  onRefresh(): unknown;
}

export const postText = (text: string) => el('p', { className: 'post', dir: 'auto' }, text);

export function pagedList<Post extends { number: number }>(options: ListOptions<Post>) {
  let posts: Post[] = [];
  let loads = 0;
  const list = el('div');
  const outage = warning();
  const refresh = button('Refresh', () => Promise.all([load(), options.onRefresh()]));
  const older = Object.assign(
    button('Show older posts', () => load(posts)),
    { hidden: true },
  );

  /** Fetches the page that follows `kept`. It never fails, so that no published post is reported as lost. */
  async function load(kept: Post[] = []): Promise<void> {
    const turn = ++loads;
    const oldest = kept.at(-1);
    try {
      const page = await get<Post[]>(`${options.path}${oldest ? `?before=${oldest.number}` : ''}`);
      if (turn !== loads) return;
      posts = [...kept, ...page];
      keepingFocus(refresh, () => list.replaceChildren(listOr('No posts yet.', posts.map(options.row))));
      const isAll = (posts.at(-1)?.number ?? 1) === 1;
      if (isAll && document.activeElement === older) refresh.focus();
      older.hidden = isAll;
      outage.show('');
    } catch (error) {
      if (turn === loads) outage.show(`The posts could not be loaded. ${sentenceFor(error)}`);
    }
  }

  const parts = [...(options.above ?? []), list, outage.element, actions(refresh, older)];
  return { element: card(options.title, ...parts), load: () => load() };
}
