// Lays out the issuer, the card and the two sites, and redraws them when the wallet changes.
import { POSTS_A_DAY, type Post } from '../../shared/cards.ts';
import { columns, el, hint, lede, warning } from '../dom.ts';
import { sentenceFor } from '../forms/problems.ts';
import { openWallet } from '../open-wallet.ts';
import { pagedList, postText } from '../posts/paged-list.ts';
import { accountPanel } from './account-panel.ts';
import { ageGatePanel } from './age-gate-panel.ts';
import { cardView } from './card-view.ts';
import { issuerPanel } from './issuer-panel.ts';
import { formatTime } from './learned-view.ts';
import { postPanel } from './post-panel.ts';
import './cards.css';

const INTRODUCTION =
  'These two sites ask for a card from your wallet. Get one once, and show it as often as you like. ' +
  'Your wallet tells you what a site will learn, and proves that much only if you agree.';

const LIMITS =
  'Cards are experimental: their design has no proof and no outside review. They hide neither your network ' +
  'address nor when you act. Here one server plays the issuer and both sites, and this page trusts the first ' +
  'key that it sees.';

function postRow({ member, text, at }: Post): HTMLLIElement {
  const author = member === null ? 'Anonymous' : `Member ${member}`;
  return el('li', {}, el('div', {}, postText(text), hint(`${author}, ${formatTime(at)}`)));
}

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const wallet = await openWallet();
  if (visit.aborted) return;

  /** Collects the answers whose replies were lost. */
  const recover = () => Promise.all(sites.map((site) => site.recover()));
  const posts = pagedList({
    title: 'The forum: all posts',
    path: 'cards/posts',
    row: postRow,
    onRefresh: recover,
  });
  const gate = ageGatePanel(wallet);
  const signIn = accountPanel(wallet);
  const writing = postPanel(wallet, signIn.account, redraw, posts.load);
  const sites = [gate, signIn, writing];
  const issuer = issuerPanel(wallet, redraw, {
    card() {
      for (const site of sites) site.clearStatus();
    },
    // The forum's accounts went with the old key.
    newKey: signIn.account.signOut,
  });
  const card = cardView(issuer.learned);
  const trouble = warning();

  /** Reads only this browser, so a server that is away cannot hide what a task did. */
  async function redraw(): Promise<void> {
    try {
      const [cards, allowances] = await Promise.all([wallet.cards.list(), wallet.cards.allowances()]);
      const held = cards.find((each) => each.issuer === location.host && each.isPinned);
      card.draw(held);
      issuer.draw(held);
      writing.draw(allowances.find((each) => each.issuer === location.host)?.left ?? POSTS_A_DAY);
      trouble.show('');
    } catch (error) {
      trouble.show(sentenceFor(error));
    }
  }

  const catchUp = () => Promise.all([posts.load(), recover()]);
  addEventListener('online', catchUp, { signal: visit });
  wallet.addEventListener('change', redraw, { signal: visit });
  await redraw();
  root.append(
    lede(INTRODUCTION),
    trouble.element,
    columns(issuer.element, card.element),
    gate.element,
    columns(signIn.element, writing.element),
    posts.element,
    hint(LIMITS),
  );
  await catchUp();
}
