import type { Page } from '@playwright/test';

/** The server answers the page's `nth` OPRF request, but `meanwhile()` runs and the answer never arrives. */
export async function loseReply(page: Page, nth: number, meanwhile: () => Promise<void>): Promise<void> {
  let requests = 0;
  await page.route(/\/api\/\w+\/oprf/, async (route) => {
    if (++requests !== nth) return route.continue();
    await route.fetch();
    await meanwhile();
    await route.abort();
  });
}
