// What was begun and not finished, and where to finish it.
import type { Balance, BallotInfo } from 'pqveil/wallet';
import { card, el, keepingFocus, listOr } from '../dom.js';
import { counted } from '../format.js';
import { linkRow } from './contents-view.js';
import { everything, held, inWords, isUsable } from './holdings.js';

type Item = [text: string, site?: string, title?: string];

function itemsFor(balance: Balance[], ballots: BallotInfo[]): Item[] {
  const items: Item[] = [];
  const station = ['station', 'Station'] as const;
  for (const [noun, ...link] of [
    ['token', 'board', 'Notice board'],
    ['voucher', ...station],
    ['ticket', ...station],
  ] as const) {
    const taken = held(balance, noun, (row) => row.taken);
    if (taken > 0)
      items.push([
        `Sent and not confirmed: ${counted(taken, noun)}, which the wallet can send again.`,
        ...link,
      ]);
    const pending = held(balance, noun, (row) => row.pending);
    if (pending === 0) continue;
    const text = `The issuer has not answered ${counted(pending, `${noun} request`)}. Ask again to resume.`;
    items.push(noun === 'token' ? [text] : [text, ...link]);
  }
  const unsure = ballots.filter(({ outcome }) => outcome === 'unconfirmed').length;
  if (unsure > 0) items.push([`Sent and not confirmed: ${counted(unsure, 'vote')}.`, 'polls', 'Polls']);
  const unusable = inWords(
    balance.filter((row) => !isUsable(row)),
    everything,
  );
  if (unusable) items.push([`No site here takes ${unusable} that you hold. “Trusted keys” says why.`]);
  return items;
}

/** `home` takes the focus when the link that had it goes. */
export function attentionView(home: HTMLElement) {
  const list = el('div');
  const element = Object.assign(card('Needs attention', list), { hidden: true });
  return {
    element,
    draw(balance: Balance[], ballots: BallotInfo[]): void {
      const rows = itemsFor(balance, ballots).map(([text, site, title]) =>
        site && title ? linkRow(site, title, text) : el('li', {}, el('div', {}, text)),
      );
      keepingFocus(home, () => list.replaceChildren(listOr('', rows)));
      element.hidden = rows.length === 0;
    },
  };
}
