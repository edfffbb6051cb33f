import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Page, test } from '@playwright/test';

/** The path of the next file that the page saves. */
export async function nextDownload(page: Page): Promise<string> {
  const folder = test.info().project.use.launchOptions?.downloadsPath;
  if (!folder) return (await page.waitForEvent('download')).path();
  // Playwright misses Firefox's download of a blob, so that browser has a folder to watch.
  mkdirSync(folder, { recursive: true });
  const known = readdirSync(folder);
  while (!page.isClosed()) {
    await sleep(50);
    const name = readdirSync(folder).find((each) => !known.includes(each) && !each.endsWith('.part'));
    // The name is reserved by an empty file until the content is whole.
    if (name && statSync(join(folder, name)).size > 0) return join(folder, name);
  }
  throw new Error('The page saved no file.');
}
