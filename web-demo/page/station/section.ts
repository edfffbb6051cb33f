// A site with a till that takes vouchers, and two offline gates that take tickets.
import { card, columns, el, hint, lede } from '../dom.ts';
import { followWallet } from '../wallet/follow.ts';
import { holdingText } from '../wallet/holdings.ts';
import { openPinnedWallet } from '../wallet/pins.ts';
import { cheatPanel } from './cheat-panel.ts';
import { gatePanel } from './gate-panel.ts';
import { ticketPanel, voucherPanel } from './office-panels.ts';
import { storyView } from './story-view.ts';
import './station.css';

const INTRODUCTION =
  'Pay at the till with a voucher, or pass a gate with a ticket. Neither tells the station who you are, ' +
  'unless you use one ticket twice.';

const VOUCHERS =
  'A voucher signs the till’s fresh nonce with a key of its own, so a backup can keep it. The till refuses a ' +
  'copy of one that it has taken, but nobody can trace either to you.';

const TICKETS =
  'A ticket has a tracing key: one showing reveals nothing, and two reveal the request that bought it.';
const OFFLINE = 'Each gate checks a ticket offline, and knows only those that it has admitted itself.';

export async function mount(root: HTMLElement, visit: AbortSignal): Promise<void> {
  const wallet = await openPinnedWallet();
  const [vouchers, tickets] = [el('p'), el('p')];
  const story = storyView();

  const local = followWallet(wallet, visit, async () => {
    const [balance] = await Promise.all([wallet.balance(), ...[till, ...gates].map((each) => each.draw())]);
    vouchers.textContent = holdingText(balance, 'voucher');
    tickets.textContent = holdingText(balance, 'ticket');
  });
  const till = gatePanel(wallet, 'till', local.redraw);
  const gates = (['north', 'south'] as const).map((gate) =>
    gatePanel(wallet, gate, local.redraw, ({ serial }) => story.tell({ serial, gates: [gate] })),
  );

  /** "You have none" must not stay beside one that has just been bought. */
  const afterBuying = (places: (typeof till)[]) => () => {
    for (const place of places) place.clearStatus();
    return local.redraw();
  };
  const voucherOffice = voucherPanel(wallet, afterBuying([till]));
  const ticketOffice = ticketPanel(wallet, afterBuying(gates));

  await local.redraw();
  const stack = (...parts: HTMLElement[]) => el('div', { className: 'stack' }, ...parts);
  root.append(
    lede(INTRODUCTION),
    local.element,
    card('Vouchers', hint(VOUCHERS), vouchers, columns(voucherOffice.element, till.element)),
    columns(
      card('Tickets', hint(TICKETS), tickets, ticketOffice.element),
      card('Gates', hint(OFFLINE), ...gates.map(({ element }) => element)),
    ),
    card(
      'Catch a double spender',
      columns(stack(cheatPanel(wallet, ticketOffice.buyer, story.tell)), story.element),
    ),
  );
}
