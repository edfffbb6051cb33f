import type { Wallet } from 'pqveil/wallet';
import { ADULT_AGE } from '../../shared/cards.ts';
import { hint } from '../dom.ts';
import { actions, type Outcome, panel, submitButton } from '../forms/panel.ts';
import { entrance } from './entrance.ts';
import { learnedView } from './learned-view.ts';
import { sentences } from './sentences.ts';

const ADMITTED: Outcome = ['good', `The gate let you in: you are at least ${ADULT_AGE}.`];

export function ageGatePanel(wallet: Wallet) {
  const learned = learnedView('What the age gate learned', 'cards/age-gate/learned');
  const gate = entrance(wallet, { path: 'cards/age-gate', site: 'the age gate' }, ({ answer }) =>
    learned.record(answer),
  );
  const view = panel({
    title: 'The age gate',
    controls: [
      hint(
        `It lets in whoever is at least ${ADULT_AGE} today, in UTC. It does not learn your date of birth, ` +
          'and your card does not tell it whether you have been here before.',
      ),
      actions(submitButton('Prove my age')),
    ],
    results: [learned.element],
    submit: (wait) => gate.enter(wait).then(() => ADMITTED),
    sentences,
  });
  return { ...view, recover: async () => (await gate.recover()) && view.announce(ADMITTED) };
}
