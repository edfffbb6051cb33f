// npm run format: rewrites the Rust and the JavaScript in the house style.

import { cargo, FUZZ_MANIFEST } from './lib/cargo.js';
import { main, runPackage } from './lib/process.js';
import { setUp } from './setup/index.js';

await main(async () => {
  const env = await setUp();
  await cargo(['fmt', '--all'], { env });
  await cargo(['fmt', FUZZ_MANIFEST], { env });
  await runPackage('@biomejs/biome', ['biome', 'check', '--write']);
});
