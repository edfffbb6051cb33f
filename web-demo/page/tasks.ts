import { el } from './dom.js';
import { explain } from './format.js';
import type { Outcome } from './forms/wait.js';

export type { Outcome };
export type Run = (task: () => Promise<Outcome>) => Promise<void>;

/** Runs a section's tasks one at a time. After each it redraws, then announces the outcome. */
export function taskRunner(root: HTMLElement, redraw: () => Promise<void>) {
  const status = el('p', { role: 'status', className: 'status' });
  let isBusy = false;

  function setBusy(value: boolean): void {
    isBusy = value;
    // `disabled` would take the keyboard's focus off the button that was just pressed.
    for (const button of root.querySelectorAll('button')) button.ariaDisabled = String(value);
  }

  function announce([tone, text]: Outcome): void {
    status.replaceChildren(el('span', { className: `notice ${tone}` }, text));
  }

  async function run(task: () => Promise<Outcome>): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    announce(['plain', 'Working…']);
    const outcome = await task().catch(failure);
    announce(await redraw().then(() => outcome, failure));
    setBusy(false);
  }

  return { status, run };
}

function failure(error: unknown): Outcome {
  return ['bad', explain(error)];
}
