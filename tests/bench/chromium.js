// Runs a suite in Chromium, bundled as an application would be.

import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { root } from '../../scripts/lib/paths.js';
import { requireBrowser } from '../support/programs.js';
import { bundle } from './bundle.js';
import { SUITES } from './suites.js';
import { sampleY } from './y.js';

const TYPES = { '': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
/** Cross-origin isolation sharpens `performance.now()` from 100 to 5 microseconds. */
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const here = (file) => fileURLToPath(new URL(file, import.meta.url));

export async function measureInChromium(suiteName, { rounds, unbundled }) {
  const files = await bundle({ suite: SUITES.get(suiteName), measure: here('measure.js') });
  files.set('', '<!doctype html><title>pqveil benchmark</title>');
  for (const file of unbundled?.files ?? []) {
    files.set(file, readFileSync(join(root, 'node_modules', unbundled.from, file)));
  }

  const browser = await chromium.launch({ executablePath: await requireBrowser() });
  try {
    const page = await browser.newPage();
    await page.route('**', (route) => {
      const name = new URL(route.request().url()).pathname.slice(1);
      if (!files.has(name)) return route.fulfill({ status: 404 });
      return route.fulfill({ body: files.get(name), contentType: TYPES[extname(name)], headers: ISOLATION });
    });
    // The page calls back into this process, so Y is still node:crypto's, and still interleaved.
    await page.exposeFunction('sampleY', sampleY);
    await page.goto('http://localhost/');
    const result = await page.evaluate(async (rounds) => {
      const [{ measure }, suite] = await Promise.all([import('/measure.js'), import('/suite.js')]);
      return measure(suite, { rounds, sampleY: globalThis.sampleY });
    }, rounds);
    return { runtime: `Chromium ${browser.version()}`, ...result };
  } finally {
    await browser.close();
  }
}
