import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';

const docs = readdirSync(join(root, 'docs'), { recursive: true }).filter((file) => file.endsWith('.md'));

/** The manual's pages, from the repository's root. */
export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'examples/age-gate/README.md',
  'examples/paywall/README.md',
  'examples/python/README.md',
  'test-vectors/README.md',
  'test-vectors/INDEX.md',
  ...docs.map((file) => `docs/${file}`),
];

/** The pages that a reader follows from top to bottom, in one folder. */
export const GUIDES = PAGES.filter((page) => page.startsWith('docs/guides/'));
