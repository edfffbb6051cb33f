import { PqveilError, type Wallet } from 'pqveil/wallet';
import { GATES, ISSUERS } from '../../shared/wallet.js';
import { card, el, hint } from '../dom.js';
import { shortId } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { pinnedKey } from './pins.js';
import { gates, issuer } from './server.js';
import { type Admission, showAtGate } from './show-at-gate.js';
import { textField } from './text-field.js';
import { buyTicket, useOneTicketTwice } from './tickets.js';

const EXPLANATION =
  'Two gates check tickets offline, each against a fresh nonce, and compare their records later. ' +
  'Tickets have a tracing key: one showing reveals nothing, and two reveal the request that bought it.';

const AGREEMENT = 'I agree to tracing: using one ticket twice, even from a copy, names me.';

const CAVEAT = 'This issuer takes your word for the name. A real one would have you sign the request.';

const step = (...children: (Node | string)[]) => el('li', {}, ...children);
const id = (hex: string) => el('code', {}, shortId(hex));

export function tracingCard(wallet: Wallet, run: Run) {
  const name = textField('Name for the issuer’s log', 'name', 'Demo visitor');
  const agreement = el('input', { type: 'checkbox' });
  const story = el('div', {}, el('p', { className: 'empty' }, 'What the gates learn will appear here.'));

  async function buy(): Promise<Outcome> {
    await buyTicket(wallet, name.read(), agreement.checked);
    return ['good', 'A ticket is in the wallet.'];
  }

  async function enter(): Promise<Outcome> {
    const key = await pinnedKey(wallet, ISSUERS.ticket);
    return tell([await showAtGate(wallet, ISSUERS.ticket, key, GATES[0])]);
  }

  async function cheat(): Promise<Outcome> {
    return tell(
      await useOneTicketTwice(await pinnedKey(wallet, ISSUERS.ticket), name.read(), agreement.checked),
    );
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
    el('button', { onclick: () => run(() => task().catch(remedy)) }, text);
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
      el(
        'div',
        { className: 'stack' },
        name.element,
        el('label', { className: 'agreement' }, agreement, AGREEMENT),
        actions,
        hint(CAVEAT),
      ),
      story,
    ),
  );
}

/** The library's own words for these are meant for a programmer. */
function remedy(error: unknown): Outcome {
  const code = error instanceof PqveilError && error.code;
  if (code === 'no-credential') return ['bad', 'Get a ticket first.'];
  if (code === 'tracing-key') return ['bad', 'Agree to tracing first. Nothing was requested.'];
  throw error;
}
