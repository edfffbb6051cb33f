// Parties under Node 24, on loopback. They share a process unless one is to be killed, which spares compiling the module.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { requireNode24 } from '../../../support/programs.js';

export const HOST = '127.0.0.1';
const execPath = requireNode24();
const running = new Set();

/** A process of program.js. `call(action, argument, path)` runs an action there, for the party stored at `path`. */
export function spawnProgram(env) {
  if (!execPath) throw new Error('These tests need Node 24. Run: npm run setup');
  const child = fork(new URL('program.js', import.meta.url), {
    execPath,
    execArgv: [],
    serialization: 'advanced',
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  const waiting = [];
  child.on('message', ({ id, value, error }) =>
    error ? waiting[id].reject(Object.assign(new Error(), error)) : waiting[id].resolve(value),
  );
  exited.then(() => waiting.map(({ reject }) => reject(new Error('The process ended.'))));
  const program = {
    exited,
    pid: child.pid,
    call: (action, argument, path) =>
      new Promise((resolve, reject) =>
        child.send({ id: waiting.push({ resolve, reject }) - 1, action, argument, path }),
      ),
    kill() {
      child.kill('SIGKILL');
      return exited;
    },
  };
  running.add(program);
  return program;
}

export const killAll = () => Promise.all([...running].map((program) => program.kill()));

/** `count` parties in `home`, of which one may be a `browser`. `restart(index, changes)` starts one again on its port. */
export async function startParties(
  folder,
  { home = spawnProgram(), count = 3, browser, clients, ...options } = {},
) {
  const indices = [...Array(count).keys()];
  const paths = indices.map((index) => join(folder, `share-${index}`));
  const programs = indices.map(() => home);
  const call = (index, action, argument) => (programs[index] ?? home).call(action, argument, paths[index]);
  const identities = await Promise.all(paths.map(() => home.call('createIdentity')));
  const parties = identities.map(({ certificate }, index) =>
    index === browser ? 'browser' : { host: HOST, port: 0, certificate },
  );
  const servers = [];
  async function restart(index, changes) {
    const { url, port } = await call(index, 'start', {
      index,
      identity: identities[index],
      parties,
      clients: { host: HOST, port: 0, ...clients },
      // The default is too short for a machine that other tests keep busy.
      timeoutMs: 120_000,
      allowExport: true,
      ...options,
      ...changes,
    });
    parties[index].port = port;
    servers[index] = { url, credential: `for ${index}` };
  }
  /** Starts a party that has stopped in another process. */
  function moveTo(index, program, changes) {
    programs[index] = program;
    return restart(index, changes);
  }
  for (const index of indices) if (index !== browser) await restart(index);
  return { call, identities, parties, paths, servers, restart, moveTo };
}
