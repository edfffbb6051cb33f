// The wallet's tests in a stock Firefox. `npm test` runs those tagged `@firefox`, and `npm run test:firefox` all.
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import base from './playwright.config.js';
import { offlinePreferences } from './tests/support/browser/firefox.js';
import { requireFirefox } from './tests/support/programs.js';

// A run empties its folder, which must not be the one with Chromium's failures.
const outputDir = join(import.meta.dirname, 'test-results', 'firefox');

const firefoxUserPrefs = {
  ...(await offlinePreferences()),
  // The cards' hosts, such as `app.localhost`, are played by a proxy, which Firefox would bypass for them.
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.testing_localhost_is_secure_when_hijacked': true,
  'network.proxy.no_proxies_on': '127.0.0.1',
  // It would start processes and load a page in advance, which costs more than most tests do.
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  // The panel would take the keyboard from the page.
  'browser.download.alwaysOpenPanel': false,
};

export default defineConfig(base, {
  testMatch: ['wallet/*.spec.ts', 'demo/wallet*.spec.ts'],
  outputDir,
  use: {
    browserName: 'firefox',
    // This channel speaks WebDriver BiDi, so it needs no patched build. From 1.65 on, Playwright sends a command
    // that Firefox ESR 153 lacks, `emulation.setMediaFeaturesOverride`, so `package.json` keeps it at 1.64.
    channel: 'moz-firefox',
    launchOptions: {
      executablePath: requireFirefox(),
      firefoxUserPrefs,
      downloadsPath: join(outputDir, 'downloads'),
    },
  },
});
