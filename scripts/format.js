// npm run format: rewrites the Rust and the JavaScript in the house style.

import { cargo } from './lib/cargo.js';
import { main, runPackage } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(async () => {
  await cargo(['fmt', '--all'], { env: await setUp() });
  await runPackage('@biomejs/biome', ['biome', 'check', '--write']);
});
