import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { freePorts, isListening, shellIn } from './support.js';

const newFolder = temporaryFolders();
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

describe.each(['a closed pipe', ...(existsSync('/dev/full') ? ['a full disk'] : [])])('on %s', (place) => {
  /** Neither its standard output nor its standard error can be written. */
  function startMute(shell, line) {
    const sink = place === 'a full disk' ? openSync('/dev/full', 'w') : 'pipe';
    const child = shell.start(line, {}, ['ignore', sink, sink]);
    if (sink === 'pipe') for (const stream of [child.stdout, child.stderr]) stream.destroy();
    else closeSync(sink);
    onTestFinished(() => child.kill('SIGKILL'));
    return { stop: () => child.kill(), exited: once(child, 'exit') };
  }

  test.each([
    ['issuer --open', '/.well-known/private-token-issuer-directory', 200],
    ['verifier --issuer-name a.example --origin-name b.example --workers 1', '/', 401],
  ])('serve %s outlives its log', async (line, route, status) => {
    const shell = shellIn(newFolder());
    await shell.json('rotate keys');
    const port = await freePorts();
    const { stop, exited } = startMute(shell, `serve ${line} --keys keys --port ${port}`);
    const answers = () =>
      eventually(async () => expect((await fetch(`http://127.0.0.1:${port}${route}`)).status).toBe(status));
    await answers();
    // Each of these is logged.
    for (const text of ['', '{}', shell.read('keys/schedule.json')]) {
      shell.write('keys/schedule.json', text);
      await sleep(1200);
    }
    await answers();
    stop();
    expect(await exited).toEqual([0, null]);
  });

  test('parties outlive their logs', async () => {
    const shell = shellIn(newFolder(), requireNode24());
    const port = await freePorts();
    await shell.json(`party create . --port ${port}`);
    const clients = [3, 4, 5].map((offset) => `http://127.0.0.1:${port + offset}`);
    const ask = async (line) => (await shell.json(`party request ${line} --servers .`)).status;
    const succeeds = (line) => eventually(async () => expect(await ask(line)).toBe(0));
    // `party local` runs a set-up of its own, which a second one at the same moment would make fail.
    for (const [group, first] of [
      [[0, 1, 2].map((index) => `party serve party-${index}`), 'setup'],
      [['party local .'], 'public-key --user alice'],
    ]) {
      const servers = group.map((line) => startMute(shell, line));
      // Each request starts a process, so none is made before it can succeed.
      await eventually(async () => expect(await Promise.all(clients.map(isListening))).not.toContain(false));
      await succeeds(first);
      const credential = shell.read('party-0/credential.txt');
      shell.write('party-0/credential.txt', 'a-refusal-that-is-logged');
      expect([await ask('refresh'), await ask('refresh')]).toEqual([3, 3]);
      shell.write('party-0/credential.txt', credential);
      await succeeds('public-key --user alice');
      for (const { stop } of servers) stop();
      for (const { exited } of servers) expect(await exited).toEqual([0, null]);
    }
  });

  test('a command whose result is lost fails', async () => {
    expect(await startMute(shellIn(newFolder()), '--version').exited).toEqual([3, null]);
  });
});
