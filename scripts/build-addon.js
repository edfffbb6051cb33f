// npm run build:addon: ./pqveil-native, with the Rust that set-up chose.

import { buildAddon } from './lib/addon.js';
import { build } from './lib/build.js';
import { main } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(async () => {
  const env = await setUp();
  await build(env);
  await buildAddon(env);
});
