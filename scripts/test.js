// npm test [-- native | wasm | vitest | playwright | firefox | packaging | tarball ...]

import { Failure, main } from './lib/process.js';
import { TEST_STAGES } from './lib/test.js';
import { verify } from './lib/verify.js';
import { TEST_NEEDS } from './setup/index.js';

await main(async () => {
  const all = Object.keys(TEST_STAGES);
  const stages = process.argv.length > 2 ? process.argv.slice(2) : all;
  const unknown = stages.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`There is no test stage "${unknown}". Choose from: ${all.join(', ')}.`);
  await verify(TEST_NEEDS, { tests: stages });
});
