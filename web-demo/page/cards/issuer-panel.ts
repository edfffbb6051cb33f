import { PqveilError, type Wallet } from 'pqveil/wallet';
import { COUNTRIES, type Fact, PERSON_HEADER, type Person, personProblem } from '../../shared/cards.js';
import { el, hint } from '../dom.js';
import { actions, panel, type Wait } from '../forms/panel.js';
import { saved } from '../forms/saved.js';
import type { Outcome } from '../tasks.js';
import { pinCurrentKey, pinFirstKey } from './issuer-key.js';
import { learnedView } from './learned-view.js';

const NEW_KEY =
  'The issuer’s key is not the one that your wallet trusts. That happens when the demo’s data folder is deleted. ' +
  'An issuer could also change keys to tell visitors apart.';

function factsOf({ name, born, country }: Person): Fact[] {
  return [
    { text: 'Your name.', value: name },
    { text: 'Your date of birth.', value: born },
    { text: 'Your country.', value: country },
    { text: 'An id for your wallet, which no site sees and no showing reveals.' },
  ];
}

export function issuerPanel(wallet: Wallet, redraw: () => Promise<void>, onNewCard: () => void) {
  const draft = saved<Person>('cards/person');
  const told = saved<{ at: number; learned: Fact[] }>('cards/issuer');
  const options = COUNTRIES.map((country) => el('option', {}, country));
  const fields = {
    name: el('input', { autocomplete: 'off' }),
    born: el('input', { type: 'date', max: '9999-12-31' }),
    country: el('select', {}, el('option', { value: '' }, 'Choose…'), ...options),
  };
  const read = () => ({ name: fields.name.value, born: fields.born.value, country: fields.country.value });
  for (const name of ['name', 'born', 'country'] as const) {
    fields[name].value = draft.read()?.[name] ?? '';
    fields[name].addEventListener('input', () => draft.write(read()));
  }
  let hasCard = false;

  async function getCard({ signal }: Wait): Promise<Outcome> {
    const person = read();
    const [field, problem] = personProblem(person) ?? [];
    if (field && problem) {
      fields[field].focus();
      return ['bad', problem];
    }
    const isRenewal = hasCard;
    await pinFirstKey(wallet);
    try {
      const headers = { [PERSON_HEADER]: String(new URLSearchParams(person)) };
      const { attributes, issuedAt } = await wallet.cards.get({ issuer: location.host, headers, signal });
      told.write({ at: issuedAt, learned: factsOf(person) });
      onNewCard();
      return isRenewal
        ? [
            'good',
            `Your card is renewed until ${attributes.expires}. You keep your forum account and its count of posts.`,
          ]
        : ['good', `Your card is in your wallet, and is valid until ${attributes.expires}.`];
    } catch (error) {
      if (!(error instanceof PqveilError && error.code === 'untrusted-key')) throw error;
      trust.hidden = false;
      return ['warn', NEW_KEY];
    }
  }

  async function trustNewKey(wait: Wait): Promise<Outcome> {
    await pinCurrentKey(wallet);
    button.focus();
    trust.hidden = true;
    hasCard = false;
    return getCard(wait);
  }

  const button = el('button', { className: 'primary' }, 'Get a card');
  const trust = el(
    'button',
    { type: 'button', hidden: true, onclick: () => run(trustNewKey) },
    'Trust the new key',
  );
  const learned = learnedView('What the issuer learned');
  const { element, run } = panel({
    title: 'The issuer',
    controls: [
      hint('A real issuer would check your papers. This one believes you, so make someone up.'),
      el('label', {}, 'Name, for the issuer’s records', fields.name),
      el('label', {}, 'Date of birth', fields.born),
      el('label', {}, 'Country', fields.country),
      actions(button, trust),
    ],
    submit: getCard,
    redraw,
  });
  fields.country.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    button.click();
  });

  return {
    element,
    learned: learned.element,
    draw(holdsCard: boolean): void {
      hasCard = holdsCard;
      button.textContent = hasCard ? 'Renew the card' : 'Get a card';
      learned.draw(told.read());
    },
  };
}
