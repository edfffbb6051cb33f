// A top-up of 100 on one core and on two, and spends from a stocked wallet, in Chromium: npm run bench -- wallet
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { IssuerKey } from 'pqveil/blind';
import { withHarness } from '../wallet/support/page/launch.js';
import { median } from './measure.js';
import { PAGE, withResults } from './page.js';
import { digits, inBothUnits, table } from './report.js';
import { allowedCores, holdTo, withBrowserOn } from './wallet-cores.js';
import * as inPage from './wallet-page.js';
import { sampleY } from './y.js';

const LEAST_SPEED_UP = 1.6;
const MOST_SPEND_Y = 1;
/** Time for a wallet to pause, and then to prepare its proofs. */
const IDLE_MS = 1000;

/** Time for a browser to finish loading the page, and dropping the last one. */
const SETTLE_MS = 100;

const plan = JSON.parse(process.argv[2]);
const rounds = Math.min(plan.rounds, 9);
const key = await IssuerKey.generate();
const cores = allowedCores();
const ys = [];

/** Loads the page afresh. A wallet with no name is new, and pins the issuer. */
async function open(page, url, name) {
  const options = name ? { name } : { name: crypto.randomUUID(), publicKey: key.publicKey.toText() };
  await page.goto(url);
  await page.evaluate(inPage.openWallet, options);
  return options.name;
}

/** Where the browser and the issuer run. With no third core, the issuer is tried beside one core and apart from it. */
function settings(one, two) {
  const [first, second, third] = cores;
  if (second === undefined) return [{ name: 'every core', page: two, issuer: [] }];
  if (third !== undefined) {
    return [
      { name: 'one core; the issuer on another', page: one, issuer: [third] },
      { name: 'two cores; the issuer on a third', page: two, issuer: [third] },
    ];
  }
  return [
    { name: 'one core, shared with the issuer', page: one, issuer: [first] },
    { name: 'one core; the issuer on the other', page: one, issuer: [second] },
    { name: 'two cores, shared with the issuer', page: two, issuer: cores },
  ];
}

async function timeTopUps(url, rows) {
  const times = rows.map(() => []);
  // The first round warms the issuer up, and is left out.
  for (let round = -1; round < rounds; round++) {
    for (const [index, { page, issuer }] of rows.entries()) {
      holdTo(issuer);
      await open(page, url);
      await sleep(SETTLE_MS);
      const time = await page.evaluate(inPage.topUp, 100);
      await page.evaluate(() => wallet.close());
      if (round >= 0) times[index].push(time);
      ys.push(...sampleY());
    }
  }
  const seenCores = await Promise.all(
    rows.map(({ page }) => page.evaluate(() => navigator.hardwareConcurrency)),
  );
  return rows.map(({ name }, index) => ({ name, seenCores: seenCores[index], time: median(times[index]) }));
}

/** The longest task on the page's main thread during a top-up, and the most CPU in one. */
async function traceTopUp(page, url) {
  const browser = page.context().browser();
  await open(page, url);
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  await page.evaluate(inPage.topUp, 100);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    ({ pid, tid, dur }) => dur && mains.some((main) => main.pid === pid && main.tid === tid),
  );
  if (tasks.length === 0) throw new Error('The trace has no main-thread task.');
  return ['dur', 'tdur'].map(
    (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000,
  );
}

async function timeSpends(page, url) {
  const samples = new Map();
  const note = (name, sample) => samples.set(name, [...(samples.get(name) ?? []), sample]);
  const token = () => page.evaluate(inPage.spendToken, key.scheme);
  const credential = () => page.evaluate(inPage.spendCredential);
  const name = await open(page, url);
  await page.evaluate(inPage.topUp, 2 * rounds);
  await page.evaluate(inPage.requestCredentials, 2 * rounds);
  await sleep(IDLE_MS);
  for (let round = 0; round < rounds; round++) {
    await open(page, url, name);
    note('a Privacy Pass token, as the wallet opens', await token());
    await open(page, url, name);
    note('a credential with a holder key, as the wallet opens', await credential());
    await open(page, url, name);
    await sleep(IDLE_MS);
    note('a Privacy Pass token, a second later', await token());
    note('a credential with a holder key, a second later', await credential());
    ys.push(...sampleY());
  }
  return [...samples].map(([name, all]) => ({
    name,
    cryptography: median(all.map(({ cryptography }) => cryptography)),
    whole: median(all.map(({ whole }) => whole)),
  }));
}

function report({ topUps, tasks, spends, version }) {
  const y = median(ys);
  const both = (time) => inBothUnits(time, y);
  const verdict = (value, unit, isMet) => `${digits(value, 3)} ${unit}, ${isMet ? 'met' : '**missed**'}`;
  const speedUps = topUps.slice(0, -1).map(({ name, time }) => {
    const factor = time / topUps.at(-1).time;
    return [
      `top-up on two cores, over ${name}`,
      `at least ${LEAST_SPEED_UP} ×`,
      verdict(factor, '×', factor >= LEAST_SPEED_UP),
    ];
  });
  const spendTargets = spends.map(({ name, cryptography }) => [
    `cryptography of ${name}`,
    `under ${MOST_SPEND_Y} Y`,
    verdict(cryptography / y, 'Y', cryptography / y < MOST_SPEND_Y),
  ]);
  return [
    table(
      ['top-up of 100', 'cores that the page sees', 'time'],
      topUps.map(({ name, seenCores, time }) => [name, seenCores, both(time)]),
    ),
    table(
      ['spend after a reload', 'cryptography', 'from challenge to request'],
      spends.map(({ name, cryptography, whole }) => [name, both(cryptography), both(whole)]),
    ),
    table(['target', 'limit', 'measured'], [...speedUps, ...spendTargets]),
    `- Longest main-thread task in a top-up: ${both(tasks[0])}. Most CPU in one task: ${both(tasks[1])}.
- Times: Chromium ${version} (Y = ${digits(y, 3)} ms), for \`${key.scheme}\`; medians of ${rounds} interleaved rounds.
- Machine: ${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${process.platform} ${process.arch}.`,
  ].join('\n\n');
}

async function measure(url, one, two) {
  const topUps = await timeTopUps(url, settings(one, two));
  const tasks = await traceTopUp(two, url);
  return { topUps, tasks, spends: await timeSpends(two, url), version: two.context().browser().version() };
}

await withHarness(key, async (page) => {
  const results = await withBrowserOn(cores.slice(0, 1), (one) =>
    withBrowserOn(cores.slice(0, 2), (two) => measure(page.url(), one, two)),
  );
  const text = report(results);
  console.log(`## The wallet\n\n${text}\n`);
  if (plan.write) writeFileSync(PAGE, withResults(readFileSync(PAGE, 'utf8'), 'wallet', text));
});
