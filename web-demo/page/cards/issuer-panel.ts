import { type Card, PqveilError, type Wallet } from 'pqveil/wallet';
import {
  BIRTH,
  COUNTRIES,
  type Fact,
  PERSON_HEADER,
  type Person,
  personProblem,
} from '../../shared/cards.ts';
import { el, hint } from '../dom.ts';
import { ask } from '../forms/dialog.ts';
import { keepDraft } from '../forms/fields.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { pinCurrentKey, pinFirstKey } from './issuer-key.ts';
import { learnedView } from './learned-view.ts';
import { sentences } from './sentences.ts';

const NEW_KEY =
  'The issuer’s key is not the one that your wallet trusts. That happens when the demo’s data folder is deleted. ' +
  'An issuer could also change keys to tell visitors apart.';

function factsOf({ name, born, country }: Person): Fact[] {
  return [
    { text: 'Your name:', value: name },
    { text: 'Your date of birth:', value: born },
    { text: 'Your country:', value: country },
    { text: 'An id for your wallet, which no site sees and no showing reveals.' },
  ];
}

/** A new card takes the place of the old one, so other details need the visitor's word. */
async function mayReplace(
  { attributes }: Card,
  { born, country }: Person,
  signal: AbortSignal,
): Promise<boolean> {
  if (attributes[BIRTH] === born && attributes.country === country) return true;
  const change = `It says ${attributes[BIRTH]} and ${attributes.country}. The new one will say ${born} and ${country}.`;
  const terms = [el('p', {}, change)];
  return ask({ title: 'Replace your card?', terms, no: 'Keep it', yes: 'Replace it', signal });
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
  let held: Card | undefined;

  async function getCard({ signal, forVisitor }: Wait): Promise<Outcome> {
    const person = read();
    const [field, problem] = personProblem(person) ?? [];
    if (field && problem) {
      fields[field].focus();
      return ['bad', problem];
    }
    if (held && !(await forVisitor(mayReplace(held, person, signal))))
      return ['plain', 'You keep your card.'];
    const isRenewal = held !== undefined;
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
    held = undefined;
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
    draw(card: Card | undefined): void {
      held = card;
      submit.textContent = held ? 'Renew the card' : 'Get a card';
    },
  };
}
