// A PostgreSQL of the test's own, on loopback.

import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { findPostgres } from '../../../scripts/setup/postgres.js';

/** PostgreSQL refuses to run as root. */
function chooseUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The rows of one query, over a connection of its own. */
export async function sql(connectionString, text) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export async function startPostgres() {
  const bin = findPostgres();
  if (!bin) throw new Error('PostgreSQL is not installed. Run: npm run setup');
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-postgres-'));
  const user = chooseUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  await promisify(execFile)(join(bin, 'initdb'), ['-D', folder, '-U', 'test', '-A', 'trust', '-N'], options);

  const port = await freePort();
  const urlOf = (database) => `postgres://test@127.0.0.1:${port}/${database}`;
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    // The store must override both of these. A commit that did not would be lost in `crash()`.
    'synchronous_commit=off',
    'default_transaction_isolation=serializable',
    'wal_writer_delay=10s',
    // No test cuts the power.
    'fsync=off',
  ];
  let server;
  let databases = 0;
  const isRunning = () => server.exitCode === null && server.signalCode === null;

  async function start() {
    const args = ['-D', folder, ...settings.flatMap((setting) => ['-c', setting])];
    server = spawn(join(bin, 'postgres'), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    server.stderr.on('data', (text) => (log += text));
    while (!log.includes('ready to accept connections')) {
      if (!isRunning()) throw new Error(`PostgreSQL did not start:\n${log}`);
      await sleep(20);
    }
  }

  /** An immediate shutdown: nothing is flushed, and the next start recovers from the log. */
  async function crash() {
    if (isRunning() && server.kill('SIGQUIT')) await once(server, 'exit');
  }

  await start();
  return {
    start,
    crash,
    /** The connection string of an empty database. */
    async newDatabase() {
      const name = `test${++databases}`;
      await sql(urlOf('postgres'), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async remove() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
