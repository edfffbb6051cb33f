// Opening a page that runs `projects/shared/page.js`, and taking its report.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { setUpBrowser } from '../../../scripts/setup/browser.js';
import { setUpFirefox } from '../../../scripts/setup/firefox.js';
import { offlinePreferences } from '../../support/browser/firefox.js';
import { whileRunning } from './programs.js';
import { whileListening } from './servers.js';

const PAGE_TIME_LIMIT = 180_000;

/** `open` gets the address to visit and a promise of the report. */
function withReport(url, open) {
  let deliver;
  const report = new Promise((resolve) => (deliver = resolve));
  function answer(request, response) {
    const [path, query] = request.url.split('?');
    if (path === '/result') deliver(JSON.parse(decodeURIComponent(query)));
    response.writeHead(path === '/result' ? 204 : 403).end();
  }
  const silence = sleep(PAGE_TIME_LIMIT, { error: 'The page never reported.' }, { ref: false });
  return whileListening(answer, (port) => open(`${url}?report=${port}`, Promise.race([report, silence])));
}

export function inChromium(url) {
  return withReport(url, async (address, report) => {
    const browser = await chromium.launch({ executablePath: await setUpBrowser() });
    try {
      const page = await browser.newPage();
      const crash = new Promise((resolve) =>
        page.on('pageerror', (error) => resolve({ error: String(error) })),
      );
      await page.goto(address, { waitUntil: 'commit', timeout: PAGE_TIME_LIMIT });
      return await Promise.race([report, crash]);
    } finally {
      await browser.close();
    }
  });
}

export async function inFirefox(url) {
  const firefox = await setUpFirefox();
  const preferences = Object.entries(await offlinePreferences()).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  const profile = mkdtempSync(join(tmpdir(), 'pqveil-firefox-'));
  try {
    writeFileSync(join(profile, 'user.js'), preferences.join(''));
    return await withReport(url, (address, report) =>
      whileRunning(firefox, ['--headless', '--no-remote', '--profile', profile, address], {}, () => report),
    );
  } finally {
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
