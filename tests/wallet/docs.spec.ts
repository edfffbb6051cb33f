// The manual's examples run in a page, against a real issuer and site.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/library.js';

interface Runner {
  findExamples(markdown: string, runtime: 'browser'): { line: number; code: string }[];
  instrument(code: string): { body: string; labels: string[] };
}

// The runner is untyped JavaScript, which a static import would bring under this project's checks.
const load = (file: string): Promise<Runner> => import(`../docs/${file}`);
const [{ findExamples }, { instrument }] = await Promise.all([load('markdown.js'), load('example.js')]);

const manual = readFileSync(new URL('../../docs/wallet.md', import.meta.url), 'utf8');

for (const { line, code } of findExamples(manual, 'browser')) {
  test(`docs/wallet.md:${line}`, async ({ page, server }) => {
    const { body, labels } = instrument(code);
    await page.goto('/');
    const checks: [unknown, unknown][] = await page.evaluate(`(async () => {
      const ISSUER_KEY = ${JSON.stringify(server.key.publicKey.toText())};
      const TRACING_KEY = ${JSON.stringify(server.ticketKey.publicKey.toText())};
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
  });
}
