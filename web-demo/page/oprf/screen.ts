// What the two OPRF sections share: the server's log, the pinned key, and results that belong to the input beside them.
import { type Run, taskRunner } from '../tasks.js';
import { pinView } from './pin.js';
import { seenView } from './seen-view.js';
import { fetchSeen, type Service } from './server.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

export function oprfScreen(root: HTMLElement, service: Service, explanation: string) {
  const seen = seenView(explanation);
  // A log that fails to load must not hide a task's outcome.
  const runner = taskRunner(root, () => fetchSeen(service).then(seen.draw, () => {}));
  const watched: Field[] = [];
  let isBusy = false;

  function setBusy(value: boolean): void {
    isBusy = value;
    for (const field of watched) field.readOnly = value;
  }

  /** The fields cannot change during a task, or its result would appear beside other input. */
  const run: Run = async (task) => {
    if (isBusy) return;
    setBusy(true);
    await runner.run(task);
    setBusy(false);
  };
  const pin = pinView(service, run);

  /** A change to any of these fields takes away the last result. */
  function watch(fields: Field[], clearResult: () => void): void {
    watched.push(...fields);
    for (const field of fields) {
      field.addEventListener('input', () => {
        clearResult();
        runner.status.replaceChildren();
        pin.element.hidden = true;
      });
    }
  }

  return { seen, status: runner.status, run, pin, watch };
}
