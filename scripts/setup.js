// npm run setup: installs whatever the tests need, without building.

import { main } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(() => setUp({ browser: true }));
