import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import { leaked } from '../support/browser/leaks.ts';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

test('the server accepts each backend’s proof once, for its hash alone', async ({ demo, page, request }) => {
  const section = await SectionPage.open(page, 'proof');
  await section.box('Secret').fill('é'.repeat(28));
  expect(await section.press('Prove')).toBe('Enter a secret of 1 to 55 bytes. This one has 56.');

  const secret = '<b>crème brûlée</b> 42';
  const digest = createHash('sha256').update(secret).digest();
  await section.box('Secret').fill(secret);
  await expect(section.box('Its SHA-256')).toHaveValue(digest.toString('hex'));

  const [sent, worker] = [page.waitForRequest('**/proof/verify'), page.waitForEvent('worker')];
  const size = (outcome: string) => Number(/accepted a proof of (\S+)/.exec(outcome)?.[1]?.replace(',', ''));
  const voleBytes = size(await section.enter('Secret', secret));
  expect((await worker).url()).toContain('prove-worker');
  expect(await section.press('Claim another hash')).toBe('The server refused the proof.');
  await page.getByLabel('Backend').selectOption('ZKB++');
  await expect(section.status).toBeEmpty();
  await expect(section.region('Sizes and timings')).not.toContainText(/\d ms/);
  await page.reload();
  await expect(section.box('Secret')).toHaveValue(secret);
  demo.fail('proof/nonce', 502);
  expect(await section.press('Prove')).toMatch(/^The server is busy/);
  expect(size(await section.press('Prove'))).toBeGreaterThan(voleBytes);

  const claim = (await sent).postDataJSON();
  const answer = async (changes: object) =>
    (await (await request.post('/api/proof/verify', { data: { ...claim, ...changes } })).json()).code;
  const unused = await (await request.post('/api/proof/nonce')).json();
  await demo.restart();
  expect(await answer({}), 'A retry gets the first verdict.').toBeUndefined();
  expect(await answer({ length: 1 })).toBe('stale-nonce');
  expect(await answer(unused)).toBe('invalid-proof');
  expect(await answer({ nonce: crypto.randomUUID() })).toBe('stale-nonce');
  for (const changes of [{ length: 56 }, { length: 1.5 }, { digest: '' }, { backend: 'x' }, { proof: '!' }]) {
    expect(await answer(changes)).toBe('malformed');
  }

  // The digest is sent, which shows that the search can find something.
  const sentDigest = digest.toString('base64');
  expect(leaked(demo.requests, [secret, sentDigest])).toEqual([sentDigest]);

  // With its module held back, the Worker is still busy when it is cancelled.
  await page.route('**/*.wasm', () => {});
  const stalled = page.waitForEvent('worker');
  await page.getByRole('button', { name: 'Prove', exact: true }).click();
  const closed = (await stalled).waitForEvent('close');
  await expect(section.status).toContainText('Step 1 of 3');
  expect(await section.press('Cancel')).toBe('You stopped waiting.');
  await closed;

  // An edit stops the proof too, or its verdict would stand beside another secret.
  await section.button('Prove').click();
  await section.box('Secret').fill('another');
  await expect(section.status).toBeEmpty();
  await expectAccessible(page);
});
