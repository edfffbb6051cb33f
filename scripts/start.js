// npm start: sets up, builds and serves the demo.

import { build } from './lib/build.js';
import { main, run } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(async () => {
  await build(await setUp());
  await run(process.execPath, ['web-demo/serve.js', ...process.argv.slice(2)]);
});
