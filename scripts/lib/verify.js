// What `npm test`, `npm run lint` and CI share: set up, build, check, and end with the totals.

import { setUp } from '../setup/index.js';
import { build } from './build.js';
import { Tally } from './tally.js';

/**
 * @param {import('../setup/index.js').Needs} needs
 * @param {(tally: Tally, env: NodeJS.ProcessEnv) => Promise<void>} checks
 */
export async function verify(needs, checks) {
  const tally = new Tally();
  /** @type {NodeJS.ProcessEnv} */
  let env = {};
  const ready =
    (await tally.stage('Set-up', async () => {
      env = await setUp(needs);
    })) && (await tally.stage('Build', () => build(env)));
  if (ready) await checks(tally, env);
  tally.report();
}
