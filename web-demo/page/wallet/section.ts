// Lays out the wallet's cards, and redraws them when the wallet or the servers' logs change.
import { el, hint } from '../dom.js';
import { explain } from '../format.js';
import { TIMEOUT_MILLISECONDS } from '../http.js';
import { openWallet } from '../open-wallet.js';
import { taskRunner } from '../tasks.js';
import { backupCard } from './backup-card.js';
import { balanceCard } from './balance-card.js';
import { chartsCard } from './charts-card.js';
import { historyCard } from './history-card.js';
import { keysView } from './keys-view.js';
import { keyChanges, pinOnFirstVisit } from './pins.js';
import { seenView } from './seen-view.js';
import { issuer, site } from './server.js';
import { spendCard } from './spend-card.js';
import { tracingCard } from './tracing-card.js';
import { voucherCard } from './voucher-card.js';
import './wallet.css';

const INTRODUCTION =
  'An issuer signs your tokens without seeing them. A site checks each one, but cannot tell which ' +
  'request it came from, even with the issuer’s help.';

const LIMITS =
  'Forgery is meant to be hard even for a quantum computer, under One-More-MAYO, a new assumption. ' +
  'The cryptography hides neither your network address nor when you act, and this page trusts ' +
  'the first issuer keys it sees.';

export async function mount(root: HTMLElement): Promise<void> {
  const wallet = await openWallet();
  // Without WebAssembly or a key nothing below can work, so fail before drawing it.
  await pinOnFirstVisit(wallet);

  const { status, run } = taskRunner(root, redraw);
  const balance = balanceCard(wallet, run);
  const spend = spendCard(wallet, run);
  const history = historyCard();
  const keys = keysView(wallet, run, balance.button);
  const seen = seenView();
  const outage = el('p', { className: 'notice warn', hidden: true });

  async function drawWallet(): Promise<void> {
    const [held, entries, issuers] = await Promise.all([
      wallet.balance(),
      wallet.history(),
      wallet.issuers(),
    ]);
    balance.draw(held);
    history.draw(entries);
    keys.draw(issuers, held);
  }

  async function redraw(): Promise<void> {
    // Reading the issuer's directory can expire tokens, and must not hold up what is known already.
    await Promise.all([drawUndelivered(), drawWallet(), drawServers().then(drawUndelivered)]);
  }

  /** Only between tasks, since a token is also undelivered while it is on its way. */
  async function drawUndelivered(): Promise<void> {
    spend.draw(...(await Promise.all([wallet.undelivered(), wallet.balance()])));
  }

  /** The wallet is local, so a server that is away must not hide what a task did. */
  async function drawServers(): Promise<void> {
    try {
      const [changes, ...logs] = await Promise.all([
        keyChanges(wallet, AbortSignal.timeout(TIMEOUT_MILLISECONDS)),
        issuer.seen(),
        site.seen(),
      ]);
      keys.warn(changes);
      seen.draw(...logs);
      outage.hidden = true;
    } catch (error) {
      outage.textContent = `The issuer’s keys and the logs could not be read. ${explain(error)}`;
      outage.hidden = false;
    }
  }

  wallet.addEventListener('change', function onChange() {
    if (root.isConnected) drawWallet().catch(reportError);
    else wallet.removeEventListener('change', onChange);
  });

  const columns = (...cards: HTMLElement[]) => el('div', { className: 'columns' }, ...cards);
  root.append(
    el('p', { className: 'lede' }, INTRODUCTION),
    keys.warning,
    outage,
    columns(balance.element, spend.element),
    seen.element,
    history.element,
    voucherCard(wallet, run),
    tracingCard(wallet, run),
    columns(backupCard(wallet, run), keys.element),
    chartsCard(run),
    hint(LIMITS),
    status,
  );
  await run(async () => ['plain', 'Your wallet is open. It stays in this browser, also after a reload.']);
}
