// The manual's examples run in a page, against a real issuer and site.
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { test as testCards } from './support/cards.js';
import { test } from './support/library.js';
import { test as testPolls } from './support/polls.js';

interface Runner {
  findExamples(markdown: string, runtime: 'browser'): { line: number; code: string }[];
  instrument(code: string): { body: string; labels: string[] };
}

// The runner is untyped JavaScript, which a static import would bring under this project's checks.
const load = (file: string): Promise<Runner> => import(`../docs/${file}`);
const [{ findExamples }, { instrument }] = await Promise.all([load('markdown.js'), load('example.js')]);

const examplesOf = (name: string) =>
  findExamples(readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8'), 'browser');

/** `keys` are the constants that the page assumes. */
async function run(
  page: Page,
  code: string,
  keys: Record<string, { publicKey: { toText(): string } }> = {},
): Promise<void> {
  const { body, labels } = instrument(code);
  const constants = Object.entries(keys).map(
    ([name, { publicKey }]) => `const ${name} = ${JSON.stringify(publicKey.toText())};`,
  );
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto('/');
  const checks: [unknown, unknown][] = await page.evaluate(`(async () => {
    ${constants.join('')}
    const checks = [];
    const __check = (index, actual, expected) => (checks[index] = [actual, expected])[0];
    ${body.replace(/^import (.*) from (.*);$/gm, 'const $1 = window.kit.modules[$2];')}
    return checks;
  })()`);
  expect(labels).not.toHaveLength(0);
  for (const [index, label] of labels.entries()) {
    expect(checks[index], label).toBeDefined();
    expect(checks[index]?.[0], label).toEqual(checks[index]?.[1]);
  }
}

for (const { line, code } of examplesOf('wallet.md')) {
  test(`docs/wallet.md:${line}`, { tag: '@firefox' }, ({ page, server }) =>
    run(page, code, { ISSUER_KEY: server.key, TRACING_KEY: server.ticketKey }),
  );
}

for (const { line, code } of examplesOf('wallet-cards.md')) {
  testCards(`docs/wallet-cards.md:${line}`, { tag: '@firefox' }, ({ page, servers: { keys } }) =>
    run(page, code, { CARD_KEY: keys.card, SHOP_KEY: keys.balance }),
  );
}

for (const { line, code } of examplesOf('wallet-members.md')) {
  testPolls(`docs/wallet-members.md:${line}`, { tag: '@firefox' }, ({ page }) => run(page, code));
}
