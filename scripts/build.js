// npm run build [-- module...]

import { build } from './lib/build.js';
import { main } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(async () => build(await setUp(), process.argv.slice(2)));
