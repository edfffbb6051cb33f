// A form with its own status line and cancel button, so that a request that hangs holds up no other form.
import { PqveilError } from 'pqveil/wallet';
import { card, el } from '../dom.js';
import { NO_ANSWER, TIMEOUT_MILLISECONDS } from '../http.js';
import { type Outcome, taskRunner } from '../tasks.js';
import { sentenceFor } from './problems.js';
import './forms.css';

export interface Wait {
  /** Aborts when the visitor cancels or leaves, or the server takes too long. */
  signal: AbortSignal;
  /** Stops the clock while the visitor decides. */
  forVisitor<Result>(decision: Promise<Result>): Promise<Result>;
}

interface PanelOptions {
  title: string;
  /** Above the status line. They include a submit button. */
  controls: HTMLElement[];
  results?: HTMLElement[];
  submit(wait: Wait): Promise<Outcome>;
  /** Runs after each task, and must not fail. */
  redraw(): Promise<void>;
}

/** Runs `task` until it ends, or until `cancel` is pressed. */
async function patiently(task: PanelOptions['submit'], cancel: HTMLElement): Promise<Outcome> {
  const controller = new AbortController();
  const { signal } = controller;
  const stopped = new Promise<Outcome>((resolve) => {
    signal.addEventListener('abort', () => resolve(signal.reason));
  });
  const stop = () => controller.abort(['plain', 'You stopped waiting.']);
  const startClock = () => setTimeout(() => controller.abort(['bad', NO_ANSWER]), TIMEOUT_MILLISECONDS);
  let clock = startClock();
  async function forVisitor<Result>(decision: Promise<Result>): Promise<Result> {
    clearTimeout(clock);
    const result = await decision;
    clock = startClock();
    return result;
  }

  addEventListener('hashchange', stop);
  // The task runner has just marked every button as disabled.
  Object.assign(cancel, { hidden: false, ariaDisabled: 'false' });
  // It can appear under the pointer, between the two halves of a double click.
  cancel.onclick = ({ detail }) => detail > 1 || stop();
  try {
    return await Promise.race([stopped, task({ signal, forVisitor })]);
  } catch (error) {
    const isDeclined = error instanceof PqveilError && error.code === 'declined';
    return [isDeclined ? 'plain' : 'bad', sentenceFor(error)];
  } finally {
    clearTimeout(clock);
    removeEventListener('hashchange', stop);
  }
}

export function panel({ title, controls, results = [], submit, redraw }: PanelOptions) {
  const form = el('form', { className: 'stack', noValidate: true }, ...controls);
  const cancel = el('button', { type: 'button', hidden: true }, 'Cancel');
  const { status, run } = taskRunner(form, redraw);
  form.querySelector('.actions')?.append(cancel);

  async function cancellable(task: PanelOptions['submit']): Promise<Outcome> {
    const outcome = await patiently(task, cancel);
    if (document.activeElement === cancel) form.querySelector<HTMLElement>('.actions button')?.focus();
    cancel.hidden = true;
    return outcome;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    void run(() => cancellable(submit));
  };
  // A quick task may be over before the second half of a double click, which would then replace its outcome.
  form.addEventListener('click', (event) => {
    if (event.detail > 1 && event.target instanceof HTMLButtonElement) event.preventDefault();
  });
  /** An old outcome must not stand beside new input. */
  const clearStatus = () => cancel.hidden && status.replaceChildren();
  form.addEventListener('input', clearStatus);

  return {
    element: card(title, form, status, ...results),
    run: (task: PanelOptions['submit']) => run(() => cancellable(task)),
    clearStatus,
  };
}

/** The row of a form's buttons. The first submits it. */
export const actions = (...buttons: HTMLElement[]) => el('div', { className: 'actions' }, ...buttons);
