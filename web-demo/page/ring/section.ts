// Posts as one of a group, and checks others' posts, with the signing and checking in the browser.
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import type { Group } from '../../shared/ring.ts';
import { columns, el, hint, lede } from '../dom.ts';
import { get } from '../http.ts';
import { measurementsCard } from '../measurements.ts';
import { boardView } from './board-view.ts';
import { groupView } from './group-view.ts';
import { postPanel } from './post-panel.ts';

const INTRODUCTION =
  'Post as one of this group. Anyone can check that a member signed, and the signature tells ' +
  'nobody which one: not the server, and not the other members.';

const LIMITS =
  'The cryptography hides neither your network address, nor when you post, nor how you write. ' +
  'Nothing shows whether two posts are from one member, so a board like this cannot count votes. ' +
  'That takes a linkable ring.';

const STEPS = {
  sign: { name: 'Sign', detail: 'Your browser signs for the ring' },
  verify: { name: 'Verify', detail: 'The server checks the post' },
  check: { name: 'Check', detail: 'Your browser checks a post' },
};

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const group = await get<Group>('ring/group');
  const ring = await Ring.fromText(group.ring);
  const members = await Promise.all(group.secretKeys.map((text) => SigningKey.fromText(text)));
  const outsider = await SigningKey.generate();
  if (visit.aborted) return;

  const measurements = measurementsCard(STEPS);
  const board = boardView(ring, {
    check: (milliseconds) => measurements.record('check', { milliseconds }),
    refresh: () => writing.recover(),
  });
  const writing = postPanel(ring, members, outsider, {
    sign: (measurement) => measurements.record('sign', measurement),
    post({ milliseconds }) {
      measurements.record('verify', { milliseconds });
      void board.load();
    },
  });
  const catchUp = () => Promise.all([board.load(), writing.recover()]);
  addEventListener('online', catchUp, { signal: visit });

  root.append(
    lede(INTRODUCTION),
    columns(writing.element, board.element),
    columns(groupView(ring), measurements.element),
    hint(LIMITS),
    el('p', {}, el('a', { className: 'go', href: '#polls' }, 'Try a group that votes')),
  );
  await catchUp();
}
