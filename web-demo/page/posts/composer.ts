// A form that publishes a text once, whatever becomes of the replies, and holds on to each that is unconfirmed.
import { el, keepingFocus } from '../dom.ts';
import { ask } from '../forms/dialog.ts';
import type { textField } from '../forms/fields.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import type { Sentences } from '../forms/problems.ts';
import { type Answered, recoverable } from '../forms/recoverable.ts';
import type { Sent } from '../forms/stored-requests.ts';

export interface Attempt extends Wait {
  /** Says that nothing has left the browser that could be published, so that there is nothing to confirm. */
  abandon(): void;
}

interface ComposerOptions<Fields, Answer> {
  title: string;
  /** Of the API. */
  path: string;
  /** Such as "The forum". */
  site: string;
  field: ReturnType<typeof textField>;
  /** They include the field's element. */
  controls: HTMLElement[];
  results?: HTMLElement[];
  /** The submit button's text. */
  action: string;
  /** What a success says. */
  done: string;
  sentences?: Sentences;
  /** The request, for the text in the field. Throws for one that the site would refuse. */
  read(text: string, wait: Wait): Fields | Promise<Fields>;
  textOf(fields: Fields): string;
  /** Whether the other controls now ask for something else to be published than this request did. */
  isOutdated?(fields: Fields): boolean;
  send(sent: Sent<Fields>, attempt: Attempt): Promise<Answer>;
  onAnswer(answered: Answered<Fields, Answer>): void;
  redraw?(): unknown;
}

const EARLIER = 'Your earlier text is published. What is in the box now has not been sent.';

export function composer<Fields extends object, Answer>(options: ComposerOptions<Fields, Answer>) {
  const { title, site, field, textOf, results = [], sentences = {} } = options;
  const doubts = el('div', { className: 'stack' });
  const submit = submitButton(options.action);
  let isSending = false;

  const isSame = (sent: Fields, text: string) => textOf(sent) === text && !options.isOutdated?.(sent);
  const requests = recoverable<Fields, Answer>(options.path, (answered) => {
    if (isSame(answered.sent, field.box.value)) field.set('');
    options.onAnswer(answered);
  });

  const published = (): Outcome => ['good', field.box.value === '' ? options.done : EARLIER];

  /** Sends a text, or the earlier request that held it, unless the site turns out to have it. */
  async function publish(wait: Wait, text: string, retried?: Sent<Fields>): Promise<Outcome> {
    isSending = true;
    const recovered = await requests.recover(wait.signal);
    if (recovered.some(({ sent }) => sent.id === retried?.id || isSame(sent, text))) return published();
    const fields = retried ?? (await options.read(text, wait));
    wait.signal.throwIfAborted();
    const earlier = requests.unconfirmed();
    const sent = retried ?? requests.begin(fields);
    const abandon = () => void (earlier.some(({ id }) => id === sent.id) || requests.forget(sent.id));
    await requests.deliver(sent, () => options.send(sent, { ...wait, abandon }), wait.signal);
    // The visitor has sent these words another way since, such as anonymously.
    for (const other of earlier) if (isSame(other, text)) requests.forget(other.id);
    return published();
  }

  async function discard(sent: Sent<Fields>, { signal, forVisitor }: Wait): Promise<Outcome> {
    const terms = [
      el('p', {}, el('q', {}, textOf(sent))),
      el('p', {}, 'This page stops offering it. If it did arrive, it stays published.'),
    ];
    const question = { title: 'Discard this text?', terms, no: 'Keep it', yes: 'Discard it', signal };
    if (!(await forVisitor(ask(question)))) return ['plain', 'The text is kept.'];
    requests.forget(sent.id);
    return ['plain', 'The text is discarded.'];
  }

  function doubt(sent: Sent<Fields>): HTMLElement {
    const text = textOf(sent);
    const again = button('Send it again', () => view.run((wait) => publish(wait, text, sent)));
    const drop = button('Discard', () => view.run((wait) => discard(sent, wait)));
    [again.id, drop.id] = [`again-${sent.id}`, `discard-${sent.id}`];
    const words = [`${site} has not confirmed `, el('q', {}, text), '. Sent again, it appears only once.'];
    return el('div', { className: 'notice warn stack' }, el('p', {}, ...words), actions(again, drop));
  }

  function drawDoubts(): void {
    // Every request is unconfirmed while it is on its way, which is no cause for a warning.
    if (!isSending) keepingFocus(submit, () => doubts.replaceChildren(...requests.unconfirmed().map(doubt)));
  }

  const view = panel({
    title,
    // Within the form, the second half of a double click cannot send the text that moves up.
    controls: [...options.controls, actions(submit), doubts],
    results,
    sentences,
    submit: (wait) => publish(wait, field.read()),
    redraw() {
      isSending = false;
      drawDoubts();
      return options.redraw?.();
    },
  });
  requests.follow(() => {
    view.clearStatus();
    drawDoubts();
  });
  drawDoubts();

  return {
    ...view,
    hasDoubts: () => !isSending && requests.unconfirmed().length > 0,
    /** Collects the answers whose replies were lost. If the server is away, the warnings stay. */
    async recover(): Promise<void> {
      if (isSending) return;
      const recovered = await requests.recover().catch(() => []);
      if (recovered.length > 0 && !isSending) view.announce(published());
      drawDoubts();
      await options.redraw?.();
    },
  };
}
