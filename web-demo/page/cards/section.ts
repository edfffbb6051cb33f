// Lays out the issuer, the card and the two sites, and redraws them when the wallet or another tab changes anything.
import { POSTS_A_DAY } from '../../shared/cards.js';
import { el, hint } from '../dom.js';
import { sentenceFor } from '../forms/problems.js';
import { hasUnsaved } from '../forms/saved.js';
import { openWallet } from '../open-wallet.js';
import { accountPanel } from './account-panel.js';
import { ageGatePanel } from './age-gate-panel.js';
import { cardView } from './card-view.js';
import { issuerPanel } from './issuer-panel.js';
import { postPanel } from './post-panel.js';
import { postsView } from './posts-view.js';
import './cards.css';

const INTRODUCTION =
  'Get a card once, and show it as often as you like. Your wallet tells you what a site will learn, ' +
  'and proves that much only if you agree.';

const LIMITS =
  'Cards are experimental: their design has no proof and no outside review. They hide neither your network ' +
  'address nor when you act. Here one server plays the issuer and both sites, and this page trusts the first ' +
  'key that it sees.';

const UNSAVED =
  'This browser’s storage is full or blocked, so a reload will lose your draft and your sign-in.';

export async function mount(root: HTMLElement): Promise<void> {
  const wallet = await openWallet().catch((cause) => {
    throw new Error(sentenceFor(cause), { cause });
  });
  const posts = postsView(refresh);
  const gate = ageGatePanel(wallet, redraw);
  const signIn = accountPanel(wallet, redraw);
  const writing = postPanel(wallet, signIn.account, redraw, posts.load);
  const sites = [gate, signIn, writing];
  const issuer = issuerPanel(wallet, redraw, () => {
    for (const site of sites) site.clearStatus();
  });
  const card = cardView(issuer.learned);
  const trouble = el('p', { role: 'alert', className: 'notice warn', hidden: true });

  /** Reads only this browser, so a server that is away cannot hide what a task did. */
  async function redraw(): Promise<void> {
    let problem = hasUnsaved() ? UNSAVED : '';
    try {
      const [cards, allowances] = await Promise.all([wallet.cards.list(), wallet.cards.allowances()]);
      const held = cards.find((each) => each.issuer === location.host && each.isPinned);
      card.draw(held);
      issuer.draw(held !== undefined);
      writing.draw(allowances.find((each) => each.issuer === location.host)?.left ?? POSTS_A_DAY);
      gate.draw();
      signIn.draw();
    } catch (error) {
      problem = sentenceFor(error);
    }
    trouble.textContent = problem;
    trouble.hidden = problem === '';
  }

  /** Also collects any answer whose reply was lost. */
  async function refresh(): Promise<void> {
    const recoveries = [gate, signIn].map(async (site) => (await site.recover()) && site.clearStatus());
    await Promise.allSettled([posts.load(), writing.recover(), ...recoveries]);
    await redraw();
  }

  await redraw();
  // The visitor may have left while the wallet opened.
  if (!root.isConnected) return;
  const visit = new AbortController();
  const { signal } = visit;
  addEventListener('hashchange', () => visit.abort(), { signal });
  addEventListener('storage', redraw, { signal });
  addEventListener('online', refresh, { signal });
  wallet.addEventListener('change', redraw, { signal });

  const columns = (...cards: HTMLElement[]) => el('div', { className: 'columns' }, ...cards);
  root.classList.add('forms');
  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    trouble,
    columns(issuer.element, card.element),
    gate.element,
    columns(signIn.element, writing.element),
    posts.element,
    hint(LIMITS),
  );
  await refresh();
}
