// `npm run lint` and `npm test` over one set-up and one build, with one total.

import { lint } from './lib/lint.js';
import { test } from './lib/test.js';
import { verify } from './lib/verify.js';
import { TEST_NEEDS } from './setup/index.js';

await verify(TEST_NEEDS, async (tally, env) => {
  await lint(tally, env);
  await test(tally, env);
});
