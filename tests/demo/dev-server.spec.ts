// Vite's dev server, as `npm run dev` starts it, on a copy of the demo that has only the package's published files.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { test as base, expect } from '@playwright/test';
import { WalletPage } from './support/wallet-page.ts';

const root = fileURLToPath(new URL('../../', import.meta.url));

const test = base.extend<{ copy: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  copy: async ({}, use) => {
    const copy = mkdtempSync(join(tmpdir(), 'pqveil-dev-'));
    const { files }: { files: string[] } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    // Patterns name only Rust sources and READMEs, which no page needs.
    const published = files.filter((name) => !/[!*{]/.test(name));
    for (const name of ['web-demo', 'package.json', 'tsconfig.base.json', ...published])
      cpSync(join(root, name), join(copy, name), { recursive: true });
    symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
    await use(copy);
    rmSync(copy, { recursive: true, force: true });
  },

  baseURL: async ({ copy }, use) => {
    const vite = spawn(
      process.execPath,
      ['node_modules/vite/bin/vite.js', '--config', 'web-demo/vite.config.ts'],
      {
        cwd: copy,
        env: { ...process.env, PORT: '0' },
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    const ended = once(vite, 'exit');
    const url = await new Promise<string>((resolve, reject) => {
      createInterface(vite.stdout).on('line', (line) => {
        const found = /http:\/\/127\.0\.0\.1:\d+/.exec(stripVTControlCharacters(line));
        if (found) resolve(found[0]);
      });
      ended.then(() => reject(new Error('Vite did not start.')), reject);
    });
    await use(url);
    vite.kill();
    await ended;
  },
});

test('the dev server runs the wallet, and reloads on an edit to the page or the API', async ({
  page,
  copy,
  request,
}) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const wallet = await WalletPage.open(page);
  await page.getByLabel('Tokens to add').selectOption('20');
  await wallet.run('Top up');

  appendFileSync(join(copy, 'web-demo/page/main.ts'), "document.body.append('An edit');\n");
  await expect(page.getByText('An edit')).toBeVisible();
  await wallet.expectToHold('20 tokens');
  await wallet.visit('board');
  expect(await wallet.post('A note')).toBe('Your note is on the board.');
  expect(errors).toEqual([]);

  const reloaded = page.waitForEvent('load');
  const section =
    "SECTIONS.added = async () => new (await import('hono')).Hono().get('/', (c) => c.text('New'));\n";
  appendFileSync(join(copy, 'web-demo/server/sections.ts'), section);
  await reloaded;
  expect(await (await request.get('/api/added')).text()).toBe('New');
});
