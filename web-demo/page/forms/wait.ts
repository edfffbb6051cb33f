// One task's wait, which the visitor can cancel and a silent server cannot prolong.
import type { Tone } from '../dom.ts';
import { currentVisit } from '../visit.ts';
import { NO_ANSWER } from './problems.ts';

export type Outcome = [tone: Tone, text: string];

export interface Wait {
  /** Aborts when the visitor cancels or leaves, or the server takes too long. */
  signal: AbortSignal;
  /** Stops the clock while the visitor decides, or while this device computes. */
  forVisitor<Result>(decision: Promise<Result>): Promise<Result>;
  /** Says how far the task has come, with a bar if there is a total, and restarts the clock. */
  progress(text: string, done?: number, total?: number): void;
}

export type Task = (wait: Wait) => Promise<Outcome>;

const STOPPED: Outcome = ['plain', 'You stopped waiting.'];

/** `outcome` settles when the task ends or is stopped, whichever is first. */
export function startTask(task: Task, patience: number, showProgress: Wait['progress']) {
  const controller = new AbortController();
  const { signal } = controller;
  let endEarly: (outcome: Outcome) => void;
  const stopped = new Promise<Outcome>((resolve) => {
    endEarly = resolve;
  });
  const visit = currentVisit();
  let clock: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  let pauses = 0;

  function stop(outcome: Outcome): void {
    endEarly(outcome);
    controller.abort();
  }

  function restartClock(): void {
    clearTimeout(clock);
    if (!isOver && pauses === 0 && patience < Infinity)
      clock = setTimeout(() => stop(['bad', NO_ANSWER]), patience);
  }

  const cancel = () => stop(STOPPED);
  const wait: Wait = {
    signal,
    forVisitor(decision) {
      pauses++;
      clearTimeout(clock);
      return decision.finally(() => {
        pauses--;
        restartClock();
      });
    },
    progress(...report) {
      if (isOver) return;
      restartClock();
      showProgress(...report);
    },
  };

  visit.addEventListener('abort', cancel);
  restartClock();
  const outcome = Promise.race([stopped, (async () => task(wait))()]).finally(() => {
    isOver = true;
    clearTimeout(clock);
    visit.removeEventListener('abort', cancel);
  });
  return { outcome, cancel };
}
