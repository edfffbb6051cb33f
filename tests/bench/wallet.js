// The longest main-thread task during a top-up of 100, from Chromium's trace: npm run bench -- wallet
import { cpus } from 'node:os';
import { IssuerKey } from 'pqveil/blind';
import { withHarness } from '../wallet/support/page/launch.js';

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
  console.log(`${key.scheme}, Chromium ${browser.version()}, ${cpus()[0].model}`);
  for (let round = 0; round < 3; round++) {
    await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
    const total = await page.evaluate(topUp, key.publicKey.toText());
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
    const tasks = traceEvents.filter(
      ({ pid, tid, dur }) => dur && mains.some((main) => main.pid === pid && main.tid === tid),
    );
    if (tasks.length === 0) throw new Error('The trace has no main-thread task.');
    const longest = (field) =>
      (tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000).toFixed(1);
    console.log(
      `top-up ${Math.round(total)} ms; longest task ${longest('dur')} ms (${longest('tdur')} ms of CPU)`,
    );
  }
});
