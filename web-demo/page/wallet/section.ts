// The wallet's home: what it holds and where that is used, its history, its backups and the keys that it trusts.
import { columns, el, hint, lede, warning } from '../dom.ts';
import { sentenceFor } from '../forms/problems.ts';
import { attentionView } from './attention-view.ts';
import { backupPanel, restorePanel } from './backup-panels.ts';
import { consentPanel } from './consent-panel.ts';
import { contentsView } from './contents-view.ts';
import { followWallet } from './follow.ts';
import { historyCard } from './history-card.ts';
import { keysView } from './keys-view.ts';
import { checkKeys, openPinnedWallet } from './pins.ts';
import { seenView } from './seen-view.ts';
import { topUpPanel } from './top-up-panel.ts';
import './wallet.css';

const INTRODUCTION =
  'This wallet stays in your browser, and you use it at four sites. Each learns only what you show it, ' +
  'even with the issuer’s help.';

const LIMITS =
  'Forgery is meant to be hard even for a quantum computer, under One-More-MAYO, a new assumption. ' +
  'The cryptography hides neither your network address nor when you act. Here one server plays the issuer ' +
  'and every site, and this page trusts the first keys that it sees.';

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const wallet = await openPinnedWallet();
  const topUp = topUpPanel(wallet, afterTask);
  const consent = consentPanel(wallet, topUp.submit, () => {
    // It may still say that the new key needs a review.
    topUp.clearStatus();
    return afterTask();
  });
  const attention = attentionView(topUp.submit);
  const contents = contentsView();
  const history = historyCard();
  const seen = seenView();
  const keys = keysView(wallet, topUp.submit);
  const outage = warning();

  const local = followWallet(wallet, visit, async () => {
    const [balance, entries, issuers, cards, members, ballots, signers] = await Promise.all([
      wallet.balance(),
      wallet.history(),
      wallet.issuers(),
      wallet.cards.list(),
      wallet.members.keys(),
      wallet.members.ballots(),
      wallet.signingKeys(),
    ]);
    topUp.draw(balance);
    contents.draw(balance, {
      card: cards.length,
      'member key': members.length,
      'signing key': signers.length,
    });
    history.draw(entries);
    keys.draw(issuers, balance);
    // Requests are unanswered while a top-up runs, which needs no attention.
    if (!topUp.isRunning()) attention.draw(balance, ballots);
  });

  async function askIssuer(): Promise<void> {
    void seen.load();
    try {
      consent.draw(await checkKeys(wallet));
      outage.show('');
    } catch (error) {
      outage.show(`The issuer’s keys could not be checked. ${sentenceFor(error)}`);
    }
    await local.redraw();
  }

  /** The wallet is local, so a server that is away must not hold up what a task did. */
  function afterTask(): Promise<void> {
    void askIssuer();
    return local.redraw();
  }

  await local.redraw();
  root.append(
    lede(INTRODUCTION),
    local.element,
    consent.element,
    columns(el('div', { className: 'stack' }, topUp.element, attention.element), contents.element),
    columns(history.element, seen.element),
    columns(backupPanel(wallet), restorePanel(wallet, afterTask)),
    keys.element,
    outage.element,
    hint(LIMITS),
  );
  addEventListener('online', askIssuer, { signal: visit });
  void askIssuer();
}
