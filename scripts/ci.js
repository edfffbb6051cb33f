// `npm run lint` and `npm test` over one set-up and one build, with one total.

import { lintJavaScript, lintRust } from './lib/lint.js';
import { TEST_STAGES, test } from './lib/test.js';
import { verify } from './lib/verify.js';
import { TEST_NEEDS } from './setup/index.js';

const needPackage = Object.keys(TEST_STAGES).filter((stage) => stage !== 'native');

await verify(
  TEST_NEEDS,
  async (tally, env) => {
    await lintJavaScript(tally);
    await test(tally, env, needPackage);
  },
  async (tally, env) => {
    await lintRust(tally, env);
    await test(tally, env, ['native']);
  },
);
