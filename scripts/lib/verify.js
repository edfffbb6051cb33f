// What `npm test`, `npm run lint` and CI share: set up, build, check, and end with the totals.

import { setUp } from '../setup/index.js';
import { build } from './build.js';
import { Tally } from './tally.js';

/**
 * @param {import('../setup/index.js').Needs} needs
 * @param {(tally: Tally, env: NodeJS.ProcessEnv) => Promise<void>} checks
 * @param {typeof checks} [rustChecks] Checks that need no package. They use the core that the build leaves idle.
 */
export async function verify(needs, checks, rustChecks) {
  const tally = new Tally();
  /** @type {NodeJS.ProcessEnv} */
  let env = {};
  const isSetUp = await tally.stage('Set-up', async () => {
    env = await setUp(needs);
  });
  if (isSetUp) {
    const [isBuilt] = await Promise.all([tally.stage('Build', () => build(env)), rustChecks?.(tally, env)]);
    if (isBuilt) await checks(tally, env);
  }
  tally.report();
}
