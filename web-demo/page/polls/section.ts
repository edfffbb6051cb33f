// Lays out the four steps of a poll, and redraws them when the wallet or the server's listing changes.
import { columns, el, hint, lede, warning } from '../dom.ts';
import { button } from '../forms/panel.ts';
import { sentenceFor } from '../forms/problems.ts';
import { TIMEOUT_MILLISECONDS } from '../http.ts';
import { openWallet } from '../open-wallet.ts';
import { joinPanel } from './join-panel.ts';
import { Model } from './model.ts';
import { openPanel } from './open-panel.ts';
import { recountPanel } from './recount-panel.ts';
import { votePanel } from './vote-panel.ts';
import './polls.css';

const INTRODUCTION =
  'This group asks for a member key from your wallet. Each member votes once, and no ballot says whose it is. ' +
  'A ballot has a tag, which is the same for one member in one poll, so a second vote shows. Anyone can recount.';

const LIMITS =
  'Linkable rings are experimental: their design has no proof and no outside review. They hide neither your ' +
  'network address nor when you vote. This server can tell your ballot from those of the members that it plays, ' +
  'and anyone may join from any number of browsers. A real group takes one key from each person.';

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const wallet = await openWallet();
  if (visit.aborted) return;

  const model = new Model(wallet);
  const joining = joinPanel(model, refresh);
  const opening = openPanel(model, refresh);
  const voting = votePanel(model, redraw);
  const recounting = recountPanel(model);
  const trouble = warning();
  const list = el('select');
  const chooser = el(
    'div',
    { className: 'field' },
    el('label', {}, 'Poll', list),
    button('Refresh', catchUp),
  );
  let listed = '';
  let loadProblem = '';

  function drawList(): void {
    const polls = model.group?.polls ?? [];
    const options = polls.map(({ id, number, question }) => new Option(`${number}. ${question}`, id));
    if (listed !== JSON.stringify(polls))
      list.replaceChildren(...(polls.length ? options : [new Option(model.group ? 'No polls yet' : '', '')]));
    listed = model.group ? JSON.stringify(polls) : '';
    list.value = model.poll?.id ?? '';
  }

  /** Reads only this browser, so a server that is away cannot hide what a task did. */
  async function redraw(): Promise<void> {
    const walletProblem = await model.readWallet().then(() => '', sentenceFor);
    drawList();
    for (const view of [joining, voting, recounting]) view.draw();
    trouble.show(walletProblem || loadProblem);
  }

  async function refresh(): Promise<void> {
    const explain = (error: unknown) =>
      `The group and its polls may be out of date here. ${sentenceFor(error)}`;
    [loadProblem] = await Promise.all([model.load().then(() => '', explain), redraw()]);
    await redraw();
  }

  /** Also settles each poll and each ballot whose reply was lost. */
  async function catchUp(): Promise<void> {
    await Promise.all([refresh(), opening.recover()]);
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const unconfirmed = model.ballots.filter(({ outcome }) => outcome === 'unconfirmed');
    await Promise.allSettled(unconfirmed.map(({ id }) => wallet.members.resend({ id, signal })));
  }

  list.onchange = () => {
    model.choose(list.value);
    void refresh();
  };

  addEventListener('online', catchUp, { signal: visit });
  wallet.addEventListener('change', redraw, { signal: visit });
  await redraw();
  root.classList.add('polls');
  root.append(
    lede(INTRODUCTION),
    columns(joining.element, opening.element),
    trouble.element,
    chooser,
    columns(voting.element, recounting.element),
    hint(LIMITS),
  );
  await catchUp();
}
