// Runs the built command as a user does.

import { spawn, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../scripts/lib/paths.js';

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
export const BIN = join(root, manifest.bin.pqveil);
/** Without the machine's extra certificates, which no test needs and each process would parse. */
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PQVEIL_|NODE_EXTRA_CA_CERTS$)/.test(name)),
);

/** The first of six free ports. They are below those that the system hands to other tests. */
export async function freePorts() {
  const first = 10_000 + 6 * randomInt(3000);
  const servers = Array.from({ length: 6 }, (_, at) => createServer().listen(first + at, '127.0.0.1'));
  const results = await Promise.allSettled(servers.map((server) => once(server, 'listening')));
  await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
  return results.every(({ status }) => status === 'fulfilled') ? first : freePorts();
}

export async function isListening(url) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

/** The command and the files of one folder. A `line` is split at its spaces. Servers are killed `atTheEnd`. */
export function shellIn(cwd, node = process.execPath, atTheEnd = onTestFinished) {
  const start = (line, env, stdio) =>
    spawn(node, [BIN, ...line.split(' ').filter(Boolean)], { cwd, env: { ...ENV, ...env }, stdio });

  /** Runs a script in which `pqveil` is the command, for redirections, limits and raw bytes. */
  function bash(script) {
    const args = ['-c', `pqveil() { "$0" "$BIN" "$@"; }; ${script}`, node];
    const { status, stdout, stderr } = spawnSync('bash', args, {
      cwd,
      env: { ...ENV, BIN },
      encoding: 'utf8',
    });
    return { status, stdout, stderr };
  }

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

  /** Starts a command that stays, and waits for its result. */
  async function launch(line, env) {
    const child = start(`${line} --json`, env);
    atTheEnd(() => child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    const log = [];
    createInterface(child.stderr).on('line', (entry) => log.push(entry));
    const { value: first } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    if (!first) throw new Error(`It printed no result. ${log.join('\n')}`);
    const { error, ...result } = JSON.parse(first);
    if (error) throw new Error(error.message);
    const stop = async (signal = 'SIGTERM') => child.kill(signal) && (await exited)[0];
    return { ...result, pid: child.pid, log, exited, stop };
  }

  const serve = (line, env) => launch(`serve ${line} --port 0`, env);

  const path = (name) => join(cwd, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  return {
    start,
    bash,
    run,
    json,
    launch,
    serve,
    path,
    read,
    write: (name, data) => writeFileSync(path(name), data),
  };
}
