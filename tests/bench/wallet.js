// The longest main-thread task during a top-up of 100, from Chromium's trace: npm run bench -- wallet
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { IssuerKey } from 'pqveil/blind';
import { withHarness } from '../wallet/support/page/launch.js';
import { median } from './measure.js';
import { PAGE, withResults } from './page.js';
import { digits, inBothUnits, table } from './report.js';
import { sampleY } from './y.js';

const { write } = JSON.parse(process.argv[2]);
const key = await IssuerKey.generate();

async function topUp(publicKey) {
  const wallet = await window.kit.Wallet.open({ name: crypto.randomUUID() });
  await wallet.pin({ issuer: location.host, url: location.origin, keys: [publicKey] });
  // As a page that shows its balance would.
  wallet.addEventListener('change', () => Promise.all([wallet.balance(), wallet.history()]));
  const start = performance.now();
  await wallet.topUp({ ...window.kit.site, count: 100 });
  return performance.now() - start;
}

await withHarness(key, async (page) => {
  const browser = page.context().browser();
  const [rows, ys] = [[], []];
  for (let round = 0; round < 3; round++) {
    await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
    const total = await page.evaluate(topUp, key.publicKey.toText());
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
    const tasks = traceEvents.filter(
      ({ pid, tid, dur }) => dur && mains.some((main) => main.pid === pid && main.tid === tid),
    );
    if (tasks.length === 0) throw new Error('The trace has no main-thread task.');
    const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
    rows.push([total, longest('dur'), longest('tdur')]);
    ys.push(...sampleY());
  }
  const y = median(ys);
  const text = `${table(
    ['top-up', 'time', 'longest main-thread task', 'most CPU in one task'],
    rows.map((times, index) => [index + 1, ...times.map((time) => inBothUnits(time, y))]),
  )}

- Times: Chromium ${browser.version()} (Y = ${digits(y, 3)} ms), for \`${key.scheme}\`.
- Machine: ${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${process.platform} ${process.arch}.`;
  console.log(`## The wallet\n\n${text}\n`);
  if (write) writeFileSync(PAGE, withResults(readFileSync(PAGE, 'utf8'), 'wallet', text));
});
