// Every JavaScript and TypeScript example in the README and docs/ runs against the built package.
// Those of the guides need their shell commands, and run in guides.test.js.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { startPostgres } from '../stores/support/postgres.js';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { linkPackages, runExample } from './example.js';
import { findExamples } from './markdown.js';
import { GUIDES, PAGES } from './pages.js';

const read = (file) => readFileSync(join(root, file), 'utf8');
const newFolder = temporaryFolders();

/** A folder in which pqveil is installed, beside the packages that an example may combine it with. */
function newProject() {
  const folder = newFolder();
  linkPackages(folder, Object.keys(JSON.parse(read('package.json')).devDependencies));
  return folder;
}

/** An example that reads DATABASE_URL gets a PostgreSQL of its own. */
async function environmentFor(code) {
  if (!code.includes('DATABASE_URL')) return {};
  const server = await startPostgres();
  onTestFinished(server.remove);
  return { DATABASE_URL: await server.newDatabase() };
}

for (const page of PAGES.filter((page) => !GUIDES.includes(page))) {
  let examples;
  try {
    examples = findExamples(read(page));
  } catch (error) {
    throw new Error(`${page}: ${error.message}`);
  }
  for (const { line, code, node24 } of examples)
    test(`${page}:${line}`, async () =>
      runExample(code, newProject(), await environmentFor(code), node24 && requireNode24()));
}

test('the README has an example', () => {
  expect(findExamples(read('README.md'))).not.toHaveLength(0);
});
