import { pollProblem, SAMPLE_VOTERS } from '../../shared/polls.js';
import { el, hint } from '../dom.js';
import { actions, panel } from '../forms/panel.js';
import { saved } from '../forms/saved.js';
import { post } from '../http.js';
import type { Outcome } from '../tasks.js';
import type { Model } from './model.js';

interface Draft {
  question: string;
  choices: string;
  /** New after each edit. The server opens one poll for it, however often it is sent. */
  request: string;
}

export function openPanel(model: Model, refresh: () => Promise<void>) {
  const draft = saved<Draft>('polls/draft');
  const question = el('input', { autocomplete: 'off', value: draft.read()?.question ?? '' });
  const choices = el('textarea', { rows: 4, value: draft.read()?.choices ?? 'Yes\nNo' });

  function edited(): Draft {
    const typed = { question: question.value, choices: choices.value, request: crypto.randomUUID() };
    draft.write(typed);
    return typed;
  }

  async function open(): Promise<Outcome> {
    const lines = choices.value.split('\n').filter((line) => line.trim() !== '');
    const terms = { question: question.value, choices: lines };
    const problem = pollProblem(terms);
    if (problem) return ['bad', problem];
    // The listing may be missing or old, such as after a join whose reply was lost.
    if (!model.isMember) await model.load();
    if (!model.isMember) return ['bad', 'Join the group first, or you could not vote in your own poll.'];

    const stored = draft.read();
    // Another tab may have stored a draft of its own.
    const isStored = stored?.question === question.value && stored.choices === choices.value;
    const { request } = isStored ? stored : edited();
    const { id } = await post<{ id: string }>('polls/open', { ...terms, id: request });
    model.choose(id);
    if (draft.read()?.request === request) {
      question.value = '';
      edited();
    }
    return ['good', 'Your poll is open. Vote in it below.'];
  }

  for (const field of [question, choices]) field.addEventListener('input', edited);
  return panel({
    title: '2. Open a poll',
    controls: [
      hint(
        'A poll freezes the group: whoever joins later cannot vote in it. ' +
          `The server at once has ${SAMPLE_VOTERS} of its members vote at random.`,
      ),
      el('label', {}, 'Question', question),
      el('label', {}, 'Choices, one on each line', choices),
      actions(el('button', { className: 'primary' }, 'Open the poll')),
    ],
    submit: open,
    redraw: refresh,
  });
}
