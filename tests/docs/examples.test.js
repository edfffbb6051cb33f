// Every JavaScript and TypeScript example in the README and docs/ runs against the built package.

import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { startPostgres } from '../stores/support/postgres.js';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { runExample } from './example.js';
import { findExamples } from './markdown.js';
import { PAGES } from './pages.js';

const read = (file) => readFileSync(join(root, file), 'utf8');
const newFolder = temporaryFolders();

/** A folder in which pqveil is installed, beside the packages that an example may combine it with. */
function newProject() {
  const folder = newFolder();
  const others = Object.keys(JSON.parse(read('package.json')).devDependencies);
  const packages = [['pqveil', root], ...others.map((name) => [name, join(root, 'node_modules', name)])];
  for (const [name, source] of packages) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(source, link, 'junction');
  }
  return folder;
}

/** An example that reads DATABASE_URL gets a PostgreSQL of its own. */
async function environmentFor(code) {
  if (!code.includes('DATABASE_URL')) return {};
  const server = await startPostgres();
  onTestFinished(server.remove);
  return { DATABASE_URL: await server.newDatabase() };
}

for (const page of PAGES) {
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
