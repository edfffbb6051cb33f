// The posts, each with the verdict of this browser once the reader has asked for one.
import type { Ring } from 'pqveil/ring';
import { type ListedPost, signedPart } from '../../shared/ring.ts';
import { timed } from '../../shared/timed.ts';
import { fromBase64 } from '../bytes.ts';
import { badge, el, hint } from '../dom.ts';
import { button } from '../forms/panel.ts';
import { pagedList, postText } from '../posts/paged-list.ts';

/** Covers the whole post, so that a verdict never passes to other words under the same signature. */
const identity = ({ id, text, signature }: ListedPost) => JSON.stringify([id, text, signature]);

function isSigned(ring: Ring, post: ListedPost): boolean {
  let signature: Uint8Array;
  try {
    signature = fromBase64(post.signature);
  } catch {
    return false;
  }
  return ring.verify({ signature, ...signedPart(post) });
}

export function boardView(ring: Ring, on: { check(milliseconds: number): void; refresh(): unknown }) {
  const verdicts = new Map<string, boolean>();

  function verdict(post: ListedPost): HTMLElement {
    if (post.ringId !== ring.id) return badge('warn', 'From another group: reload');
    const isValid = verdicts.get(identity(post));
    if (isValid === undefined) return badge('plain', 'Not checked here');
    return isValid ? badge('good', 'Signed by a member') : badge('bad', 'Invalid signature');
  }

  function row(post: ListedPost): HTMLLIElement {
    const shown = el('span', { ariaLive: 'polite' }, verdict(post));
    const check = button('Check', () => {
      const [isValid, milliseconds] = timed(() => isSigned(ring, post));
      verdicts.set(identity(post), isValid);
      shown.replaceChildren(verdict(post));
      on.check(milliseconds);
    });
    Object.assign(check, { id: `check-${post.number}`, ariaLabel: `Check: post ${post.number}` });
    return el('li', {}, el('div', {}, postText(post.text), hint(`Post ${post.number}`)), shown, check);
  }

  return pagedList<ListedPost>({
    title: 'The board',
    path: 'ring/board',
    above: [hint('The server checked each post, but you need not take its word.')],
    row,
    onRefresh: on.refresh,
  });
}
