import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/browser/launch-options.js';
import { requireNode24 } from './tests/support/programs.js';
import { requireBuild } from './tests/support/require-build.js';

requireBuild();
// The demo starts its threshold servers with this.
process.env.PQVEIL_NODE24 = requireNode24();

export default defineConfig({
  testDir: 'tests',
  testMatch: '*.spec.ts',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, since other tests run beside these.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  // Node must run the package and the scripts as they are, not as Playwright would transpile them.
  build: { external: ['**/dist/**', '**/wasm/*.js', '**/scripts/**'] },
  use: {
    browserName: 'chromium',
    launchOptions,
  },
});
