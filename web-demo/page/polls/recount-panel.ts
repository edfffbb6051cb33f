import { el, hint } from '../dom.js';
import { counted } from '../format.js';
import { actions, panel, type Wait } from '../forms/panel.js';
import { getFile } from '../http.js';
import type { Outcome } from '../tasks.js';
import type { ChosenPoll, Model } from './model.js';
import { resultView } from './result-view.js';
import { stuffed } from './stuffing.js';

export function recountPanel(model: Model, redraw: () => Promise<void>) {
  const stuffing = el('input', { type: 'checkbox' });
  const [bar, progressText] = [el('progress'), el('span')];
  const progress = el('label', { hidden: true }, progressText, bar);
  const result = el('div', { className: 'stack' });
  const links = { poll: el('a', {}, 'poll.txt'), ballots: el('a', {}, 'ballots.txt') };
  let drawn: string | undefined;

  /** What a result depends on, as far as this page can know. */
  const inputs = () =>
    JSON.stringify([model.poll?.id, model.ballot?.outcome === 'accepted', stuffing.checked]);

  async function recount({ signal, forVisitor }: Wait): Promise<Outcome> {
    const { id, file, size } = model.poll as ChosenPoll;
    const [asked, isStuffed] = [inputs(), stuffing.checked];
    result.replaceChildren();
    const published = await getFile(`polls/${id}/ballots.txt`, signal);
    const ballots = isStuffed ? await stuffed(published) : published;
    const { Poll, tally } = await import('pqveil/linkable/poll');
    const poll = await Poll.fromText(file);
    signal.throwIfAborted();

    function onProgress({ ballots: checked, bytes }: { ballots: number; bytes: number }): void {
      Object.assign(bar, { max: ballots.size || 1, value: bytes });
      progressText.textContent = `Checked ${counted(checked, 'ballot')}`;
    }
    onProgress({ ballots: 0, bytes: 0 });
    progress.hidden = false;
    // The clock is for the server. A long count shows its progress instead.
    const found = await forVisitor(tally({ poll, ballots, onProgress, signal }));
    if (asked !== inputs()) return ['plain', 'Something changed during the count. Count again.'];
    result.replaceChildren(...resultView(found));
    const votes = `${counted(found.counted, 'vote')} from ${counted(size, 'member')}`;
    const refused = counted(found.refused.length, 'ballot');
    return [found.refused.length ? 'warn' : 'good', `Your browser counted ${votes}, and refused ${refused}.`];
  }

  const view = panel({
    title: '4. Recount',
    controls: [
      hint('You need not take the server’s word: your browser checks every ballot that the box has now.'),
      el('label', { className: 'choice' }, stuffing, 'Slip three bad ballots into my copy'),
      progress,
      actions(el('button', { className: 'primary' }, 'Recount')),
    ],
    results: [
      result,
      hint(
        ...['To count elsewhere, download ', links.poll, ' and ', links.ballots, ', and run '],
        el('code', {}, 'pqveil poll tally poll.txt ballots.txt'),
        '.',
      ),
    ],
    submit: recount,
    redraw() {
      progress.hidden = true;
      return redraw();
    },
  });

  /** An old result must not stand beside another poll, or beside a vote that it lacks. */
  function draw(): void {
    view.element.hidden = !model.poll;
    if (drawn === inputs()) return;
    drawn = inputs();
    result.replaceChildren();
    view.clearStatus();
    for (const [name, link] of Object.entries(links))
      Object.assign(link, { href: `/api/polls/${model.poll?.id}/${name}.txt`, download: `${name}.txt` });
  }

  stuffing.addEventListener('input', draw);
  return { ...view, draw };
}
