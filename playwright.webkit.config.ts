// The wallet's tests in WebKitGTK, through the fixtures in `tests/wallet/support/webkit`.
import { defineConfig } from '@playwright/test';
import base from './playwright.config.js';
import { freePort } from './tests/examples/support/application.js';

// Each worker loads this file again, and must find the same driver.
process.env.PQVEIL_WEBKIT_DRIVER ??= `http://127.0.0.1:${await freePort()}`;
const driver = new URL(process.env.PQVEIL_WEBKIT_DRIVER);

export default defineConfig(base, {
  testMatch: 'tests/wallet/*.spec.ts',
  outputDir: 'test-results/webkit',
  webServer: {
    command: `xvfb-run --auto-servernum WebKitWebDriver --port=${driver.port} --replace-on-new-session`,
    url: new URL('status', driver).href,
    // No page draws with a GPU, and a machine that has none would emulate one.
    env: { WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' },
    gracefulShutdown: { signal: 'SIGTERM', timeout: 5000 },
  },
});
