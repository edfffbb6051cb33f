// npm start: sets up, builds and serves the demo. With --dev, which is npm run dev, Vite's dev server serves it.

import { build } from './lib/build.js';
import { main, run, runPackage } from './lib/process.js';
import { setUp } from './setup/index.js';
import { setUpNode24 } from './setup/node.js';
import { setUpSqlite } from './setup/sqlite.js';

await main(async () => {
  await build(await setUp());
  // Some screens work without each of these, and the others say what they lack.
  await setUpSqlite().catch((error) => console.error(error.message));
  const node24 = await setUpNode24().catch((error) => console.error(error.message));
  const env = { ...process.env, PQVEIL_NODE24: node24 || undefined };
  const [mode, ...viteOptions] = process.argv.slice(2);
  if (mode === '--dev')
    await runPackage('vite', ['vite', '--config', 'web-demo/vite.config.ts', ...viteOptions], { env });
  else await run(process.execPath, ['--import', 'tsx', 'web-demo/serve.ts'], { env });
});
