import { PqveilError, type Wallet } from 'pqveil/wallet';
import { ISSUERS } from '../../shared/wallet.js';
import { card, el, hint } from '../dom.js';
import { shortId } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { pinnedKey } from './pins.js';
import { gates, issuer } from './server.js';
import { textField } from './text-field.js';
import { type Admission, buyTicket, useOneTicketTwice, useTicket } from './tickets.js';

const EXPLANATION =
  'Two gates check tickets offline, each against a fresh nonce, and compare their records later. ' +
  'One showing reveals nothing. Two showings of one ticket reveal the request that bought it.';

const CAVEAT = 'This issuer takes your word for the name. A real one would have you sign the request.';

const step = (...children: (Node | string)[]) => el('li', {}, ...children);
const id = (hex: string) => el('code', {}, shortId(hex));

export function tracingCard(wallet: Wallet, run: Run) {
  const name = textField('Name for the issuer’s log', 'name', 'Demo visitor');
  const story = el('div', {}, el('p', { className: 'empty' }, 'What the gates learn will appear here.'));

  async function buy(): Promise<Outcome> {
    await buyTicket(wallet, name.read());
    return ['good', 'A ticket is in the wallet.'];
  }

  async function enter(): Promise<Outcome> {
    try {
      return await tell([await useTicket(wallet, await pinnedKey(wallet, ISSUERS.ticket))]);
    } catch (error) {
      if (error instanceof PqveilError && error.code === 'no-credential')
        return ['bad', 'Get a ticket first.'];
      throw error;
    }
  }

  async function cheat(): Promise<Outcome> {
    return tell(await useOneTicketTwice(await pinnedKey(wallet, ISSUERS.ticket), name.read()));
  }

  async function tell(admissions: Admission[]): Promise<Outcome> {
    const steps = admissions.map(({ gate, serial }) =>
      step(`The ${gate} gate admits serial `, id(serial), '.'),
    );
    const { requestId } = (await gates.traces()).find(({ serial }) => serial === admissions[0]?.serial) ?? {};
    if (requestId) {
      const buyer = el('q', {}, (await issuer.buyer(requestId)).name ?? 'nobody it remembers');
      steps.push(
        step(
          'The gates find that serial twice, and from the two showings compute request ',
          id(requestId),
          '.',
        ),
        step('The issuer’s log says that the request came from ', el('strong', {}, buyer), '.'),
      );
    } else {
      steps.push(step('The gates find that serial once. They cannot tell who bought the ticket.'));
    }
    story.replaceChildren(el('ol', { className: 'steps' }, ...steps));
    return requestId
      ? ['warn', `Both gates let the cheat in, then traced it to request ${shortId(requestId)}.`]
      : ['good', 'The gate let you in, and cannot tell who you are.'];
  }

  const button = (text: string, task: () => Promise<Outcome>) =>
    el('button', { onclick: () => run(task) }, text);
  const actions = el(
    'div',
    { className: 'actions' },
    button('Get a ticket', buy),
    button('Use it once', enter),
    button('Cheat at both gates', cheat),
  );
  return card(
    'Catch a double spender',
    hint(EXPLANATION),
    el(
      'div',
      { className: 'columns' },
      el('div', { className: 'stack' }, name.element, actions, hint(CAVEAT)),
      story,
    ),
  );
}
