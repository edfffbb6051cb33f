import type { Wallet } from 'pqveil/wallet';
import { ADULT_AGE } from '../../shared/cards.js';
import { el, hint } from '../dom.js';
import { actions, panel } from '../forms/panel.js';
import { learnedView } from './learned-view.js';
import { siteRoute } from './site-route.js';

export function ageGatePanel(wallet: Wallet, redraw: () => Promise<void>) {
  const route = siteRoute(wallet, 'age-gate');
  const learned = learnedView('What the age gate learned');
  const view = panel({
    title: 'The age gate',
    controls: [
      hint(
        `It lets in whoever is at least ${ADULT_AGE} today, in UTC. It does not learn your date of birth, ` +
          'and your card does not tell it whether you have been here before.',
      ),
      actions(el('button', { className: 'primary' }, 'Prove my age')),
    ],
    results: [learned.element],
    async submit(wait) {
      const result = await route.show({}, { site: 'the age gate' }, wait);
      if (typeof result === 'string') return ['bad', result];
      return ['good', `The gate let you in: you are at least ${ADULT_AGE}.`];
    },
    redraw,
  });
  return { ...view, recover: route.recover, draw: () => learned.draw(route.last.read()?.answer) };
}
