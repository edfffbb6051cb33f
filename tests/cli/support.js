// Runs the built command as a user does.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../scripts/lib/paths.js';

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
export const BIN = join(root, manifest.bin.pqveil);
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('PQVEIL_')),
);

/** The command and the files of one folder. A `line` is split at its spaces. */
export function shellIn(cwd) {
  const start = (line, env) =>
    spawn(process.execPath, [BIN, ...line.split(' ').filter(Boolean)], { cwd, env: { ...ENV, ...env } });

  async function run(line, { input, env } = {}) {
    const child = start(line, env);
    child.stdin.end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }

  async function json(line, options) {
    const { status, stdout, stderr } = await run(`${line} --json`, options);
    expect(stderr).toBe('');
    const { error, ...result } = JSON.parse(stdout);
    return { status, ...error, ...result };
  }

  async function serve(line, env) {
    const child = start(`serve ${line} --port 0 --json`, env);
    onTestFinished(() => child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    const log = [];
    createInterface(child.stderr).on('line', (entry) => log.push(entry));
    const [first] = await once(createInterface(child.stdout), 'line');
    const { url, error } = JSON.parse(first);
    if (error) throw new Error(error.message);
    return { url, log, stop: async () => child.kill('SIGTERM') && (await exited)[0] };
  }

  const path = (name) => join(cwd, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  return { run, json, serve, path, read, write: (name, data) => writeFileSync(path(name), data) };
}
