/** Keeps a server's keys in step with a schedule file. */
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { unexpired } from '../privacy-pass/rotation.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Output } from './command.ts';
import { CommandError, describeError, usage } from './errors.ts';
import type { Scheduled } from './issuer-keys.ts';
import { scheduleAdvice } from './key-format.ts';
import { readText } from './read.ts';
import { parseSchedule } from './schedule.ts';

/** Polled, since file watchers miss changes on network and container mounts. */
const POLL_MS = 1000;
/** Enough to outlast a copy of the file. Any longer failure may hide the end of a leaked key. */
const TOLERATED_FAILURES = 5;

const NOTICES = {
  unreadable: `Keeping the keys that are loaded for ${TOLERATED_FAILURES} seconds at most.`,
  refusing: 'Refusing every request until the schedule can be read.',
  incomplete: 'Leaving out a key of the schedule until it can be used.',
};

/**
 * Returns a function that gives the keys of the latest schedule, less any that `prepare` refuses. It throws
 * `unavailable` if that leaves none, if the schedule has been unreadable for some seconds, or once `signal` has ended
 * the watch.
 */
export async function followSchedule<Entry>(
  path: string,
  prepare: (entry: Scheduled) => Entry | Promise<Entry>,
  output: Pick<Output, 'warn' | 'advise'>,
  signal?: AbortSignal,
): Promise<() => Entry[]> {
  let loaded: string | undefined;
  let scheduled: Scheduled[] = [];
  let ready = new Map<Scheduled, Entry>();
  let failures = 0;

  /** Throws if the schedule cannot be read, and otherwise gives the errors of its keys. */
  async function load(): Promise<unknown[]> {
    const text = await readText(path);
    const listed = text === loaded ? scheduled : unexpired(await parseSchedule(path, text));
    const prepared = new Map<Scheduled, Entry>();
    const errors: unknown[] = [];
    for (const entry of listed) {
      try {
        prepared.set(entry, ready.get(entry) ?? (await prepare(entry)));
      } catch (error) {
        errors.push(error);
      }
    }
    if (text !== loaded) for (const advice of scheduleAdvice(listed)) output.advise(advice);
    [loaded, scheduled, ready, failures] = [text, listed, prepared, 0];
    return errors;
  }

  function notice(consequence: string, error: unknown): CommandError {
    const { code, message } = describeError(error);
    return new CommandError(code, `${consequence} ${message}`);
  }

  async function poll(): Promise<void> {
    let reported: string[] = [];
    for (;;) {
      await sleep(POLL_MS, undefined, { ref: false });
      if (signal?.aborted) return;
      const notices = await load().then(
        (errors) => errors.map((error) => notice(NOTICES.incomplete, error)),
        (error) => [notice(++failures > TOLERATED_FAILURES ? NOTICES.refusing : NOTICES.unreadable, error)],
      );
      for (const each of notices) if (!reported.includes(each.message)) output.warn(each);
      reported = notices.map(({ message }) => message);
    }
  }

  const errors = await load();
  if (path === '-' || !statSync(path).isFile())
    throw usage('The path of the keys must be a file or a folder, since it is read again every second.');
  if (errors.length > 0) throw errors[0];
  if (ready.size === 0)
    throw new CommandError('unavailable', `${path} has no unexpired key. Run "pqveil rotate".`);
  void poll();
  return () => {
    if (signal?.aborted || failures > TOLERATED_FAILURES || (ready.size === 0 && scheduled.length > 0))
      throw new PqveilError('unavailable', 'The keys cannot be read now. Try again shortly.', {
        retryAfter: 1,
      });
    return [...ready.values()];
  };
}
