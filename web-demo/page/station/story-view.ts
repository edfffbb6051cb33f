// What the gates learn of the last ticket, when they compare their records.
import type { Gate } from '../../shared/wallet.ts';
import { el, warning } from '../dom.ts';
import { shortId } from '../format.ts';
import { button } from '../forms/panel.ts';
import { sentenceFor } from '../forms/problems.ts';
import { saved } from '../forms/saved.ts';
import { issuer } from '../wallet/issuer.ts';
import { gates, NAMES } from './gates.ts';

export interface Journey {
  serial: string;
  gates: readonly Gate[];
}

const step = (...children: (Node | string)[]) => el('li', {}, ...children);
const id = (hex: string) => el('code', {}, shortId(hex));

async function comparison(serial: string): Promise<HTMLLIElement[]> {
  const { requestId } = await gates.trace(serial);
  if (!requestId) return [step('The gates find that serial once. They cannot tell who bought the ticket.')];
  const { name } = await issuer.buyer(requestId);
  return [
    step('The gates find that serial twice, and from the two showings compute request ', id(requestId), '.'),
    name === undefined
      ? step('The issuer tells the buyer’s name only to the browser that gave it.')
      : step('The issuer’s log says that the request came from ', el('strong', {}, el('q', {}, name)), '.'),
  ];
}

export function storyView() {
  const last = saved<Journey>('station/journey');
  const story = el(
    'div',
    { ariaLive: 'polite' },
    el('p', { className: 'empty' }, 'What the gates learn will appear here.'),
  );
  const outage = warning();
  const retry = Object.assign(button('Compare the records again', load), { hidden: true });

  /** It never fails, so that no entry is reported as refused. */
  async function load(): Promise<void> {
    const journey = last.read();
    if (!journey) return;
    const admissions = journey.gates.map((gate) =>
      step(`${NAMES[gate]} admits serial `, id(journey.serial), '.'),
    );
    const steps = el('ol', { className: 'steps' }, ...admissions);
    story.replaceChildren(steps);
    let problem = '';
    try {
      steps.append(...(await comparison(journey.serial)));
    } catch (error) {
      problem = `The gates’ records could not be compared. ${sentenceFor(error)}`;
    }
    // A later ticket may have taken this one's place.
    if (steps.parentNode !== story) return;
    outage.show(problem);
    retry.hidden = problem === '';
  }

  void load();
  return {
    element: el('div', { className: 'stack' }, story, outage.element, retry),
    tell(journey: Journey): void {
      last.write(journey);
      void load();
    },
  };
}
