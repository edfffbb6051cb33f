// What was begun and not finished, and where to finish it.
import type { Balance, BallotInfo } from 'pqveil/wallet';
import type { Noun } from '../../shared/wallet.ts';
import { NOTES } from '../board/pay.ts';
import { card, el, keepingFocus, listOr } from '../dom.ts';
import { counted } from '../format.ts';
import { storedRequests } from '../forms/stored-requests.ts';
import { linkRow } from './contents-view.ts';
import { everything, held, inWords, isUsable } from './holdings.ts';

type Item = [text: string, site?: string, title?: string];

const STATION = ['station', 'Station'] as const;

function itemsFor(balance: Balance[], ballots: BallotInfo[]): Item[] {
  const sent = (noun: Noun) => held(balance, noun, ({ taken }) => taken);
  const asked = (noun: Noun) => held(balance, noun, ({ pending }) => pending);
  const some = (count: number, noun: string, item: (things: string) => Item) =>
    count > 0 ? [item(counted(count, noun))] : [];
  const unconfirmed = (count: number, noun: string, site: string, title: string) =>
    some(count, noun, (things) => [`Sent and not confirmed: ${things}.`, site, title]);
  const unanswered = (noun: Noun, ...link: [site?: string, title?: string]) =>
    some(asked(noun), `${noun} request`, (things) => [
      `The issuer has not answered ${things}. Ask again to resume.`,
      ...link,
    ]);
  const unusable = inWords(
    balance.filter((row) => !isUsable(row)),
    everything,
  );

  return [
    // A note is what the visitor can finish. The token of one that was discarded waits until no other is left.
    ...unconfirmed(storedRequests(`${NOTES}/requests`).unconfirmed().length, 'note', 'board', 'Notice board'),
    ...unconfirmed(sent('voucher'), 'voucher', ...STATION),
    ...unconfirmed(sent('ticket'), 'ticket', ...STATION),
    ...unconfirmed(
      ballots.filter(({ outcome }) => outcome === 'unconfirmed').length,
      'vote',
      'polls',
      'Polls',
    ),
    ...unanswered('token'),
    ...unanswered('voucher', ...STATION),
    ...unanswered('ticket', ...STATION),
    ...(unusable ? [[`No site here takes ${unusable} that you hold. “Trusted keys” says why.`] as Item] : []),
  ];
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
