// The long run: every target gets an equal share of the CPU time, after its corpus is made.
import { parentPort, workerData } from 'node:worker_threads';
import { allowTypeScript } from '../support/typescript.js';
import { openCampaign } from './campaign.js';

await allowTypeScript();
const { TARGETS } = await import('./targets.js');

/** Past the dearest valid input, a backup with the most iterations. */
const MOST_SECONDS_IN_A_CASE = 10;

const { seed, seconds, only, case: single } = workerData;
const exact = TARGETS.filter(({ name }) => name === only);
const targets = exact.length > 0 ? exact : TARGETS.filter(({ name }) => name.includes(only));
if (targets.length === 0) throw new Error(`No target has "${only}" in its name.`);

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function fuzz(target, counts) {
  parentPort.postMessage(`The corpus of ${target.name}`);
  const { run, close } = await openCampaign(target, seed);
  await runCases(target, run, counts).finally(close);
}

/** Runs cases until the target's time is up or it has a fault. */
async function runCases(target, run, counts) {
  const end = single ? 0 : cpuSeconds() + seconds / targets.length;
  let number = Number(single ?? 0);
  do {
    const name = `Case ${number} of ${target.name}`;
    parentPort.postMessage(name);
    const start = cpuSeconds();
    const outcome = await run(number++);
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    if (cpuSeconds() - start > MOST_SECONDS_IN_A_CASE) throw new Error(`${name} took too long.`);
  } while (cpuSeconds() < end);
}

let [cases, faults] = [0, 0];
for (const target of targets) {
  const counts = new Map();
  await fuzz(target, counts).catch((error) => {
    faults++;
    console.log(`FAULT in ${target.name}`, error);
  });
  for (const count of counts.values()) cases += count;
  console.log(
    `${target.name}: ${Array.from(counts, ([outcome, count]) => `${count} ${outcome}`).join(', ')}`,
  );
}
console.log(
  `${cases} cases of ${targets.length} targets in ${Math.round(cpuSeconds())} s of CPU; ${faults} fault(s).`,
);
process.exitCode = faults > 0 ? 1 : 0;
