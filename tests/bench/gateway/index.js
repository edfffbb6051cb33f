// The benchmark of `pqveil serve gateway`, in Node only.

import { announce } from '../../../scripts/lib/process.js';
import { rateTables } from '../redemption/report.js';
import { table } from '../report.js';
import { measureMemory, measureRates } from './measure.js';

const SCHEMES = ['mayo1-fast', 'uov-fast'];
const TARGETS = [['gateway', 'bare worker', 0.7]];
const ROWS = 10;

function memoryTable(samples) {
  const shown = samples.filter(
    (_, index) => (samples.length - 1 - index) % Math.ceil(samples.length / ROWS) === 0,
  );
  const rows = shown.map(({ done, rss }) => [done.toLocaleString('en-US'), (rss / 2 ** 20).toFixed(1)]);
  return table(['requests', 'resident MiB'], rows);
}

/** The name of a region of the performance page, and its tables. */
export async function benchGateway({ rounds, memory, requests }) {
  if (memory) {
    const onStep = (done) => announce(`${done} of ${requests} requests answered`);
    const tokensPerStep = Math.min(1000, Math.ceil(requests / ROWS));
    return [
      'gateway-memory',
      memoryTable(await measureMemory('uov-fast', { requests, tokensPerStep, onStep })),
    ];
  }
  const results = {};
  for (const scheme of SCHEMES) {
    announce(`Timing the gateway with ${scheme}`);
    const { engine, rates } = await measureRates(scheme, { rounds, warmUps: 12, tokensPerRound: 256 });
    results[`${scheme}, ${engine}`] = rates;
  }
  return ['gateway', rateTables(results, TARGETS)];
}
