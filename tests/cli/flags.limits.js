// The command's flags and its servers' limits, with the command in a process of its own. Servers are on loopback.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { IssuerPublicKey, PqveilError } from 'pqveil/blind';
import { requestTokens } from '../../dist/privacy-pass/issuance.js';
import { KiB, MiB, temporaryPath, times } from '../limits/sizes.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** The command's result, or its error. One that stays is stopped when this process ends. */
async function run(...words) {
  const child = spawn(process.execPath, [MAIN, ...words.map(String), '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => child.kill('SIGKILL'));
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const { error, ...result } = JSON.parse(value);
  if (error) throw new PqveilError(error.code, error.message);
  return result;
}

async function keyFolder() {
  const folder = temporaryPath('keys');
  await run('rotate', folder);
  return folder;
}

const SERVERS = {
  issuer: ['--open'],
  verifier: ['--issuer-name', 'issuer.example', '--origin-name', 'site.example'],
};
const serve = async (role, folder, ...flags) =>
  (await run('serve', role, '--keys', folder, '--port', 0, ...SERVERS[role], ...flags)).url;

/** `use(folder, size)` runs the command, and has a folder of keys. */
const flag = (name, sizes, use) => ({
  name: `the command's ${name}`,
  beyond: 'usage',
  ...sizes,
  async prepare(size) {
    const folder = await keyFolder();
    return () => use(folder, size);
  },
});

/** Asks for a batch of `count` copies of one request. */
async function askIssuer(url, count) {
  const { 'token-keys': keys } = await (
    await fetch(`${url}/.well-known/private-token-issuer-directory`)
  ).json();
  const publicKey = await IssuerPublicKey.fromBytes(Buffer.from(keys[0]['token-key'], 'base64url'));
  const requests = Array(count).fill(publicKey.request({ message: '' }).request);
  const responses = await requestTokens(new URL('/token-request', url), publicKey, requests, { fetch });
  assert.equal(responses.filter(Boolean).length, count);
}

const challenges = async (url) => assert.equal((await fetch(url)).status, 401);

/** Node counts the target and the headers' names and values, and no separator. It refuses once they reach its limit. */
async function statusOf(url, size) {
  const socket = connect(new URL(url).port, '127.0.0.1');
  const value = 'PrivateToken token='.padEnd(size - '/HostaAuthorization'.length, 'A');
  socket.write(`GET / HTTP/1.1\r\nHost: a\r\nAuthorization: ${value}\r\n\r\n`);
  const [answer] = await once(socket, 'data');
  socket.destroy();
  return String(answer).split(' ')[1];
}

export const inputs = [
  ...Object.entries({ issuer: '404', verifier: '401' }).map(([role, status]) => ({
    name: `the command's request headers, in serve ${role}`,
    usual: 8 * KiB,
    limit: 384 * KiB - 1,
    within: [status],
    beyond: '431',
    async prepare(size) {
      const url = await serve(role, await keyFolder());
      return async () => {
        throw new PqveilError(await statusOf(url, size), 'The status is the outcome.');
      };
    },
  })),
  flag('--max-batch', { usual: 100, limit: 10_000 }, async (folder, size) =>
    askIssuer(await serve('issuer', folder, '--max-batch', size), size),
  ),
  // Each thread has a heap of its own, so the most does not fit under the cap.
  flag('--workers', { usual: 2, limit: 1024, largest: 20 }, async (folder, size) =>
    challenges(await serve('verifier', folder, '--workers', size)),
  ),
  flag('--max-queue', { usual: 128, limit: 1_000_000 }, async (folder, size) =>
    challenges(await serve('verifier', folder, '--workers', 1, '--max-queue', size)),
  ),
  // The address is checked first, so this opens no port.
  flag('--port, in serve', { usual: 878, limit: 65_535, within: ['read-failed'] }, (folder, size) =>
    run('serve', 'issuer', '--open', '--keys', join(folder, 'missing'), '--port', size),
  ),
  flag('--port, in party create', { usual: 879, limit: 65_530, needsNode24: true }, (folder, size) =>
    run('party', 'create', join(folder, 'parties'), '--port', size),
  ),
  {
    name: "the command's --timeout",
    usual: 10,
    limit: 3600,
    beyond: 'usage',
    needsNode24: true,
    async prepare(size) {
      const [{ freePorts }, folder] = [await import('./support.js'), temporaryPath('parties')];
      await run('party', 'create', folder, '--port', await freePorts());
      return () => run('party', 'serve', join(folder, 'party-0'), '--timeout', size);
    },
  },
  flag('durations', { usual: 90, limit: 999_999 }, async (folder, size) => {
    await run('rotate', folder, ...['start-in', 'lifetime', 'overlap'].map((name) => `--${name}=${size}d`));
    await run('inspect', folder);
  }),
  flag('--origin-name', { usual: 1, limit: 64, beyond: 'too-large' }, async (folder, size) =>
    challenges(
      await serve(
        'verifier',
        folder,
        '--workers=1',
        ...times(size - 1, (at) => `--origin-name=${at}.example`),
      ),
    ),
  ),
  // There is no servers.json, so nothing is sent. Past the limit no file should be read, and these are large.
  flag('--user', { usual: 1, limit: 256, within: ['read-failed'], beyond: 'too-large' }, (folder, size) => {
    const file = join(folder, 'order');
    writeFileSync(file, Buffer.alloc(MiB));
    const users = times(size, (at) => [`--user=${at}`, `--file=${file}`]).flat();
    return run('party', 'request', 'sign', '--servers', folder, ...users);
  }),
];
