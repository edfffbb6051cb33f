// A signature from servers in processes of their own, on loopback: three, and five of which one is down.
// Run: node tests/bench/threshold-servers.js

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requestFromServers } from 'pqveil/threshold';
import { killAll, spawnProgram, startParties } from '../threshold/node/support/processes.js';
import { median, timeOnce } from './measure.js';

const [WARM_UP, ROUNDS] = [10, 40];
const TIMEOUT_MS = 2000;
const TARGET = 1.2;
const request = { operation: 'sign', users: ['alice'], digests: [new Uint8Array(32).fill(1)] };
const top = mkdtempSync(join(tmpdir(), 'pqveil-bench-'));

async function start(count) {
  const group = await startParties(mkdtempSync(join(top, 'parties-')), { count, timeoutMs: TIMEOUT_MS });
  const programs = group.servers.map(() => spawnProgram());
  for (const [index, program] of programs.entries()) {
    await group.call(index, 'stop');
    await group.moveTo(index, program);
  }
  const { servers } = group;
  await requestFromServers({ servers, request: { operation: 'setup' } });
  let serving;
  function watching(url, init) {
    serving = JSON.parse(init.body).parties;
    return fetch(url, init);
  }
  const sign = () => timeOnce({ run: () => requestFromServers({ servers, request, fetch: watching }) });
  return { programs, sign, oneServing: () => programs[serving[0]] };
}

try {
  const [three, five] = [await start(3), await start(5)];
  // A stopped process accepts connections and answers nothing, which is the slowest way to be down.
  const freeze = ({ pid }) => process.kill(pid, 'SIGSTOP');
  freeze(five.programs[0]);
  const firsts = [await three.sign(), await five.sign()];
  const times = [[], []];
  for (let round = 0; round < WARM_UP + ROUNDS; round++)
    for (const [at, { sign }] of [three, five].entries()) times[at].push(await sign());
  const [withThree, withFive] = times.map((samples) => median(samples.slice(WARM_UP)));

  process.kill(five.programs[0].pid, 'SIGCONT');
  await five.oneServing().kill();
  const afterExit = await five.sign();
  freeze(five.oneServing());
  const afterSilence = await five.sign();

  const rows = {
    'three parties': withThree,
    'five parties, one down': withFive,
    'first signature, three parties': firsts[0],
    'first signature, five with one silent': firsts[1],
    'just after a serving party has exited': afterExit,
    [`just after one has fallen silent, at a timeout of ${TIMEOUT_MS} ms`]: afterSilence,
  };
  for (const [name, time] of Object.entries(rows)) console.log(`${name}: ${time.toFixed(0)} ms`);
  console.log(`five against three: ${(withFive / withThree).toFixed(2)} (target: at most ${TARGET})`);
  if (withFive > TARGET * withThree) process.exitCode = 1;
} finally {
  await killAll();
  rmSync(top, { recursive: true });
}
