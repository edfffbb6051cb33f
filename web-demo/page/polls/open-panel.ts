import { MAX_TEXT_LENGTH, pollProblem, SAMPLE_VOTERS, type Terms } from '../../shared/polls.ts';
import { el, hint } from '../dom.ts';
import { keepDraft, textField } from '../forms/fields.ts';
import type { Wait } from '../forms/panel.ts';
import { Problem } from '../forms/problems.ts';
import { post } from '../http.ts';
import { composer } from '../posts/composer.ts';
import type { Model } from './model.ts';

const PATH = 'polls/open';

export function openPanel(model: Model, refresh: () => Promise<void>) {
  const field = textField({
    name: 'polls/question',
    label: 'Question',
    noun: 'question',
    limit: MAX_TEXT_LENGTH,
  });
  const lines = el('textarea', { rows: 4, value: 'Yes\nNo' });
  keepDraft('polls/choices', lines);
  const readChoices = () => lines.value.split('\n').filter((line) => line.trim() !== '');

  async function read(question: string, { signal }: Wait): Promise<Terms> {
    const terms = { question, choices: readChoices() };
    const problem = pollProblem(terms);
    if (problem) throw new Problem(problem);
    // The listing may be missing or old, such as after a join whose reply was lost.
    if (!model.isMember) await model.load(signal);
    if (!model.isMember) throw new Problem('Join the group first, or you could not vote in your own poll.');
    return terms;
  }

  return composer<Terms, { id: string }>({
    title: '2. Open a poll',
    path: PATH,
    site: 'The group',
    field,
    controls: [
      hint(
        'A poll freezes the group: whoever joins later cannot vote in it. ' +
          `The server at once has ${SAMPLE_VOTERS} of its members vote at random.`,
      ),
      field.element,
      el('label', {}, 'Choices, one on each line', lines),
    ],
    action: 'Open the poll',
    done: 'Your poll is open.',
    read,
    textOf: ({ question }) => question,
    isOutdated: ({ choices }) => choices.join('\n') !== readChoices().join('\n'),
    send: (sent, { signal }) => post(PATH, sent, signal),
    onAnswer({ answer }) {
      model.choose(answer.id);
      // Until the new poll has loaded, the old one must not pass for it.
      if (model.poll?.id !== answer.id) model.poll = undefined;
      void refresh();
    },
  });
}
