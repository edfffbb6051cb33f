import { PqveilError, type Wallet } from 'pqveil/wallet';
import { COUNTRIES, type Fact, PERSON_HEADER, type Person, personProblem } from '../../shared/cards.js';
import { el, hint } from '../dom.js';
import { keepDraft } from '../forms/fields.js';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.js';
import { pinCurrentKey, pinFirstKey } from './issuer-key.js';
import { learnedView } from './learned-view.js';
import { sentences } from './sentences.js';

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

export function issuerPanel(
  wallet: Wallet,
  redraw: () => Promise<void>,
  on: { card(): void; newKey(): void },
) {
  const options = COUNTRIES.map((country) => el('option', {}, country));
  const fields = {
    name: el('input', { autocomplete: 'off' }),
    born: el('input', { type: 'date', max: '9999-12-31' }),
    country: el('select', {}, el('option', { value: '' }, 'Choose…'), ...options),
  };
  const read = () => ({ name: fields.name.value, born: fields.born.value, country: fields.country.value });
  for (const [name, field] of Object.entries(fields)) keepDraft(`cards/person/${name}`, field);
  let hasCard = false;

  async function getCard({ signal }: Wait): Promise<Outcome> {
    const person = read();
    const [field, problem] = personProblem(person) ?? [];
    if (field && problem) {
      fields[field].focus();
      return ['bad', problem];
    }
    const isRenewal = hasCard;
    await pinFirstKey(wallet, signal);
    // The issuer may get the details even if no card comes back.
    learned.record({ at: Date.now(), learned: factsOf(person) });
    try {
      const headers = { [PERSON_HEADER]: String(new URLSearchParams(person)) };
      const { attributes } = await wallet.cards.get({ issuer: location.host, headers, signal });
      on.card();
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
    await pinCurrentKey(wallet, wait.signal);
    on.newKey();
    submit.focus();
    trust.hidden = true;
    hasCard = false;
    return getCard(wait);
  }

  const submit = submitButton('Get a card');
  const trust = button('Trust the new key', () => run(trustNewKey));
  trust.hidden = true;
  const learned = learnedView('What you last sent the issuer', 'cards/issuer/learned');
  const { element, run } = panel({
    title: 'The issuer',
    controls: [
      hint('A real issuer would check your papers. This one believes you, so make someone up.'),
      el('label', {}, 'Name, for the issuer’s records', fields.name),
      el('label', {}, 'Date of birth', fields.born),
      el('label', {}, 'Country', fields.country),
      actions(submit, trust),
    ],
    submit: getCard,
    sentences,
    redraw,
  });
  fields.country.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    submit.click();
  });

  return {
    element,
    learned: learned.element,
    draw(holdsCard: boolean): void {
      hasCard = holdsCard;
      submit.textContent = hasCard ? 'Renew the card' : 'Get a card';
    },
  };
}
