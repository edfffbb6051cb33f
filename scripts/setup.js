// npm run setup: installs whatever the tests need, without building.

import { main } from './lib/process.js';
import { setUp, TEST_NEEDS } from './setup/index.js';
import { setUpTypeDoc } from './setup/packages.js';

await main(() => setUp(TEST_NEEDS).then(setUpTypeDoc));
