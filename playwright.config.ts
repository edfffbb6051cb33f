import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/browser/launch-options.js';

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.spec.ts',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, since other tests run beside these.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  // Node must run the package and the server as they are, not as Playwright would transpile them.
  build: { external: ['**/dist/**', '**/wasm/*.js', '**/web-demo/**'] },
  use: {
    browserName: 'chromium',
    launchOptions,
  },
});
