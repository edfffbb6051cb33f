// A form with its own status line and cancel button, so that a request that hangs holds up no other form.
import { PqveilError } from 'pqveil/wallet';
import { card, el } from '../dom.ts';
import { TIMEOUT_MILLISECONDS } from '../http.ts';
import { type Sentences, sentenceFor } from './problems.ts';
import { type Outcome, startTask, type Task } from './wait.ts';

export type { Outcome, Task, Wait } from './wait.ts';

interface PanelOptions {
  /** Without one, the form has no card of its own, and can go in another's. */
  title?: string;
  /** Above the status line. They include a row of `actions`. */
  controls: HTMLElement[];
  results?: HTMLElement[];
  submit: Task;
  /** Runs after each task. If it fails, the task's outcome still stands. */
  redraw?(): unknown;
  /** What the codes of errors mean in this form. */
  sentences?: Sentences;
  /** How many milliseconds a task may be silent. `Infinity` suits work that needs no server. */
  patience?: number;
  /**
   * For a form whose outcome is a verdict on its input: removes its results when that changes.
   * An edit then also stops a task that is under way.
   */
  withdraw?(): void;
}

export function panel(options: PanelOptions) {
  const { title, controls, results = [], submit, redraw, sentences, withdraw } = options;
  const form = el('form', { className: 'stack', noValidate: true }, ...controls);
  const cancel = el('button', { type: 'button', hidden: true }, 'Cancel');
  const status = el('p', { role: 'status', className: 'status' });
  const bar = el('progress', { hidden: true, ariaLabel: 'Progress' });
  let running: { cancel(): void; isWithdrawn?: boolean } | undefined;

  function announce([tone, text]: Outcome): void {
    status.replaceChildren(el('span', { className: `notice ${tone}` }, text));
  }

  function showProgress(text: string, done = 0, total = 0): void {
    announce(['plain', text]);
    Object.assign(bar, { hidden: total === 0, max: total || 1, value: done });
  }

  function failure(error: unknown): Outcome {
    const isDeclined = error instanceof PqveilError && error.code === 'declined';
    return [isDeclined ? 'plain' : 'bad', sentenceFor(error, sentences)];
  }

  function setBusy(isBusy: boolean): void {
    // `disabled` would take the keyboard's focus off the button that was just pressed.
    for (const each of form.querySelectorAll('button')) each.ariaDisabled = String(isBusy && each !== cancel);
    if (document.activeElement === cancel) form.querySelector<HTMLElement>('.actions button')?.focus();
    cancel.hidden = !isBusy;
    bar.hidden = true;
    status.classList.toggle('working', isBusy);
  }

  /** Runs a task, unless this form is busy with another. */
  async function run(task: Task): Promise<void> {
    if (running) return;
    setBusy(true);
    announce(['plain', 'Working…']);
    running = { cancel() {} };
    const started = startTask(task, options.patience ?? TIMEOUT_MILLISECONDS, showProgress);
    running.cancel = started.cancel;
    const outcome = await started.outcome.catch(failure);
    await briefly(redraw);
    if (running.isWithdrawn) status.replaceChildren();
    else announce(outcome);
    running = undefined;
    setBusy(false);
  }

  /** An old outcome must not stand beside new input. The form calls this itself for its own fields. */
  function clearStatus(): void {
    if (!running) status.replaceChildren();
    else if (withdraw) Object.assign(running, { isWithdrawn: true }).cancel();
    withdraw?.();
  }

  [...form.querySelectorAll('.actions')].at(-1)?.append(cancel);
  // It can appear under the pointer, between the two halves of a double click.
  cancel.onclick = ({ detail }) => detail > 1 || running?.cancel();
  form.onsubmit = (event) => {
    event.preventDefault();
    void run(submit);
  };
  form.addEventListener('input', clearStatus);
  form.addEventListener('click', ignoreSecondClick, { capture: true });
  form.addEventListener('keydown', submitOnEnter);

  const parts = [form, status, bar, ...results];
  const element = title ? card(title, ...parts) : el('div', { className: 'stack' }, ...parts);
  return { element, run, clearStatus, announce };
}

/** Neither a redraw that fails nor one that waits for a silent server may hold the form. */
async function briefly(redraw: PanelOptions['redraw']): Promise<void> {
  const limit = new Promise((resolve) => setTimeout(resolve, 2000));
  await Promise.race([Promise.resolve().then(redraw).catch(console.error), limit]);
}

/** A quick task may be over before the second half of a double click, which would then run it again. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A box of several lines submits on Enter if its `enterKeyHint` is "send", and always on Ctrl+Enter. */
function submitOnEnter(event: KeyboardEvent): void {
  const { target, key, shiftKey, ctrlKey, metaKey } = event;
  if (key !== 'Enter' || event.isComposing || event.defaultPrevented) return;
  // A key that is held down submits once.
  if (event.repeat && !(target instanceof HTMLTextAreaElement)) event.preventDefault();
  if (!(target instanceof HTMLTextAreaElement) || shiftKey) return;
  if (target.enterKeyHint !== 'send' && !ctrlKey && !metaKey) return;
  event.preventDefault();
  if (!event.repeat) target.form?.requestSubmit();
}

/** The row of a form's buttons. */
export const actions = (...buttons: HTMLElement[]) => el('div', { className: 'actions' }, ...buttons);

export const submitButton = (text: string) => el('button', { className: 'primary' }, text);

/** A button that does not submit its form. */
export const button = (text: string, onclick: () => unknown) =>
  el('button', { type: 'button', onclick }, text);
