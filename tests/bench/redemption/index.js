// The benchmark of a whole server, in Node only. It measures rates, so it has another shape than the suites.

import { announce } from '../../../scripts/lib/process.js';
import { measureMemory, measureRates } from './measure.js';
import { memoryTable, rateTables } from './report.js';

const SCHEMES = ['mayo1-fast', 'uov-fast'];

/** The name of a region of the performance page, and its tables. */
export async function benchRedemption({ rounds, memory }) {
  if (memory) {
    const onStep = ({ redemptions }) => announce(`${redemptions} of 50000 tokens redeemed`);
    const samples = await measureMemory('uov-fast', { steps: 50, tokensPerStep: 1000, onStep });
    return ['redemption-memory', memoryTable(samples.filter(({ redemptions }) => redemptions % 5000 === 0))];
  }
  const results = {};
  for (const scheme of SCHEMES) {
    announce(`Timing redemptions of ${scheme}`);
    results[scheme] = await measureRates(scheme, { rounds, tokensPerRound: 64 });
  }
  return ['redemption', rateTables(results)];
}
