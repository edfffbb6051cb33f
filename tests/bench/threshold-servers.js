// A signature from servers in processes of their own, on loopback: three, and five of which one is down.
// Run: npm run bench -- threshold-servers

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { requestFromServers } from 'pqveil/threshold';
import { killAll, spawnProgram, startParties } from '../threshold/node/support/processes.js';
import { median, timeOnce } from './measure.js';
import { PAGE, withResults } from './page.js';
import { digits, inBothUnits, table } from './report.js';
import { sampleY } from './y.js';

const { rounds, write } = JSON.parse(process.argv[2]);
const WARM_UP = 10;
const TIMEOUT_MS = 2000;
const TARGET = 1.2;
const request = { operation: 'sign', users: ['alice'], digests: [new Uint8Array(32).fill(1)] };
const whole = (value) => Math.round(value).toLocaleString('en-US');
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
  const [times, ys] = [[[], []], []];
  for (let round = 0; round < WARM_UP + rounds; round++) {
    for (const [at, { sign }] of [three, five].entries()) times[at].push(await sign());
    ys.push(...sampleY());
  }
  const y = median(ys);
  const [withThree, withFive] = times.map((samples) => median(samples.slice(WARM_UP)));

  process.kill(five.programs[0].pid, 'SIGCONT');
  await five.oneServing().kill();
  const afterExit = await five.sign();
  freeze(five.oneServing());
  const afterSilence = await five.sign();

  const rows = [
    ['three parties', withThree],
    ['five parties, when the caller knows which one is down', withFive],
    ['three parties that have just started', firsts[0]],
    ['five that have just started, of which one is silent', firsts[1]],
    ['five, just after a serving party has exited', afterExit],
    ['five, just after a serving party has fallen silent', afterSilence],
  ].map(([name, time]) => [name, inBothUnits(time, y)]);
  const ratio = withFive / withThree;
  const text = `${table(['a signature from', 'time'], rows)}

- Five against three: ${ratio.toFixed(2)} times; the target of at most ${TARGET} is ${ratio <= TARGET ? 'met' : '**missed**'}.
- Times: the first two are medians of ${rounds} interleaved rounds, and the rest are single calls (Y = ${digits(y, 3)} ms). The servers' timeout is ${whole(TIMEOUT_MS)} ms.
- Machine: ${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${process.platform} ${process.arch}; the servers run on Node 24.`;
  console.log(`## Threshold servers\n\n${text}\n`);
  if (write) writeFileSync(PAGE, withResults(readFileSync(PAGE, 'utf8'), 'threshold-servers', text));
} finally {
  await killAll();
  rmSync(top, { recursive: true });
}
