import { Poll, tally } from 'pqveil/linkable/poll';
import { el, hint } from '../dom.ts';
import { counted } from '../format.ts';
import { keepDraft } from '../forms/fields.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { saveFile } from '../forms/transfer.ts';
import { getFile } from '../http.ts';
import type { ChosenPoll, Model } from './model.ts';
import { resultView } from './result-view.ts';
import { stuffed } from './stuffing.ts';

function downloadPanel(model: Model) {
  const download =
    (name: string) =>
    async ({ signal }: Wait): Promise<Outcome> => {
      saveFile(name, await getFile(`polls/${model.poll?.id}/${name}`, signal));
      return ['plain', `Your browser is saving ${name}.`];
    };
  const view = panel({
    controls: [
      hint(
        'To count elsewhere, download both files, and run ',
        el('code', {}, 'pqveil poll tally poll.txt ballots.txt'),
        '.',
      ),
      actions(
        el('button', {}, 'Download poll.txt'),
        button('Download ballots.txt', () => view.run(download('ballots.txt'))),
      ),
    ],
    submit: download('poll.txt'),
  });
  return view;
}

export function recountPanel(model: Model) {
  const stuffing = el('input', { type: 'checkbox' });
  keepDraft('polls/stuffing', stuffing);
  const result = el('div', { className: 'stack' });
  const downloads = downloadPanel(model);
  let drawn: string | undefined;

  async function recount({ signal, forVisitor, progress }: Wait): Promise<Outcome> {
    const { id, file, size } = model.poll as ChosenPoll;
    result.replaceChildren();
    const published = await getFile(`polls/${id}/ballots.txt`, signal);
    const ballots = stuffing.checked ? await stuffed(published) : published;
    const poll = await Poll.fromText(file);
    const onProgress = ({ ballots: checked, bytes }: { ballots: number; bytes: number }) =>
      progress(`Checked ${counted(checked, 'ballot')}…`, bytes, ballots.size);
    // The clock is for the server. A long count shows its progress instead.
    const found = await forVisitor(tally({ poll, ballots, onProgress, signal }));
    signal.throwIfAborted();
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
      actions(submitButton('Recount')),
    ],
    results: [result, downloads.element],
    submit: recount,
    withdraw: () => result.replaceChildren(),
  });

  /** An old result must not stand beside another poll, or beside a vote that it lacks. */
  function draw(): void {
    view.element.hidden = !model.poll;
    const inputs = JSON.stringify([model.poll?.id, model.ballot?.outcome === 'accepted']);
    if (drawn === inputs) return;
    drawn = inputs;
    for (const each of [view, downloads]) each.clearStatus();
  }

  return { ...view, draw };
}
