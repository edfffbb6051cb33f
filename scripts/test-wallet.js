// npm run test:firefox, npm run test:webkit [-- Playwright's arguments]: all of the wallet's tests in that browser.

import { build } from './lib/build.js';
import { main, runPackage } from './lib/process.js';
import { setUp } from './setup/index.js';

const [browser, ...args] = process.argv.slice(2);

await main(async () => {
  const env = await setUp({ [browser]: true, browser: true, sqlite: true, node24: true });
  await build(env);
  const config = `--config=playwright.${browser}.config.ts`;
  await runPackage('@playwright/test', ['playwright', 'test', config, ...args], { env });
});
