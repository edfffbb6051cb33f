/** Keeps a server's keys in step with a schedule file. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type ScheduledPublicKey, unexpired } from '../privacy-pass/rotation.ts';
import type { Output } from './command.ts';
import { CommandError, describeError } from './errors.ts';
import { scheduleAdvice } from './key-format.ts';
import { readText } from './read.ts';
import { parseSchedule } from './schedule.ts';

/** Polled, since file watchers miss changes on network and container mounts. */
const POLL_MS = 1000;

/** Returns a function that gives the current keys. While the file cannot be used, the last good ones stay. */
export async function followSchedule<Entry>(
  path: string,
  prepare: (entry: ScheduledPublicKey) => Entry | Promise<Entry>,
  output: Output,
): Promise<() => Entry[]> {
  let loaded: string | undefined;
  let entries: Entry[] = [];
  async function load(): Promise<void> {
    const text = await readText(path);
    if (text === loaded) return;
    const scheduled = unexpired(await parseSchedule(path, text));
    entries = await Promise.all(scheduled.map(prepare));
    loaded = text;
    for (const advice of scheduleAdvice(scheduled)) output.advise(advice);
  }

  async function poll(): Promise<never> {
    let reported: string | undefined;
    for (;;) {
      await sleep(POLL_MS, undefined, { ref: false });
      const problem = await load().then(() => undefined, describeError);
      if (problem && problem.message !== reported)
        output.warn(new CommandError(problem.code, `Keeping the keys that are loaded. ${problem.message}`));
      reported = problem?.message;
    }
  }

  await load();
  if (entries.length === 0)
    throw new CommandError('unavailable', `${path} has no unexpired key. Run "pqveil rotate".`);
  void poll();
  return () => entries;
}
