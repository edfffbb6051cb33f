/** A `party serve` process that ends with this one. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import type { Output } from '../command.ts';
import { CommandError } from '../errors.ts';
import { log } from '../output.ts';

const MAIN = fileURLToPath(new URL('../main.js', import.meta.url));

/** Anything else was printed by a hook. */
function parseLine(line: string): { url?: string; error?: CommandError } {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

export function startChild(index: number, folder: string, options: string[], output: Output) {
  const child = fork(MAIN, ['party', 'serve', '--json', ...options, '--', folder], {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const named = ({ code, message }: CommandError) => new CommandError(code, `Party ${index}: ${message}`);
  let failure: CommandError | undefined;

  createInterface(child.stderr as Readable).on('line', (line) => {
    const { error } = parseLine(line);
    if (error?.message) output.warn(named(error));
    else log(line);
  });
  const listening = new Promise<string>((resolve) => {
    createInterface(child.stdout as Readable).on('line', (line) => {
      const { url, error } = parseLine(line);
      if (url) resolve(url);
      else if (error?.message) failure = named(error);
      else log(line);
    });
  });
  const ended = once(child, 'close').then(([status, signal]) => {
    if (status !== 0)
      throw failure ?? new CommandError('peer-unavailable', `Party ${index} ended with ${signal ?? status}.`);
  });
  return { pid: child.pid, listening, ended, stop: () => child.kill('SIGTERM') };
}
