// The manual's tables that have a row for each scheme. Each is written from the place where a scheme registers.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { wasmModules } from '../lib/manifests.js';
import { root } from '../lib/paths.js';
import { subpaths } from '../lib/subpaths.js';
import { withRegion } from './regions.js';

/** @typedef {{ module: string, schemes: string[], type: string, flags: string[], note?: string }} SignatureRow */

/** @param {string} path From the repository's root. */
const read = (path) => readFileSync(join(root, path), 'utf8');
/** @param {string} text */
const code = (text) => `\`${text}\``;

/** @param {string[]} header @param {string[][]} rows */
function table(header, rows) {
  /** @param {string[]} cells */
  const line = (cells) => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

/** The first match of `pattern` in a file, which `wanted` describes. @type {(path: string, pattern: RegExp, wanted: string) => string[]} */
function find(path, pattern, wanted) {
  const match = pattern.exec(read(path));
  if (!match) throw new Error(`${path} needs ${wanted}.`);
  return match;
}

/** @param {string} path */
const titleOf = (path) => find(path, /^# (.+)/, 'a title')[1];

/** The link in a subpath's row of the README, relative to docs/. @param {string} module */
function guideOf(module) {
  const row = new RegExp(`^\\| \\[\`pqveil/${module}\`\\]\\(docs/(.+?)\\)`, 'm');
  return find('README.md', row, `a row that links pqveil/${module} to its guide`)[1];
}

function subpathsWithModules() {
  const modules = wasmModules();
  const rows = subpaths()
    .map(({ name }) => name.slice('pqveil/'.length))
    .filter((name) => modules.includes(name))
    .map((module) => {
      const guide = guideOf(module);
      const title = titleOf(`docs/${guide.split('#')[0]}`);
      return [`[\`pqveil/${module}\`](reference/${module}.md)`, `[${title}](${guide})`, code(module)];
    });
  return table(['subpath', 'guide', 'WebAssembly module'], rows);
}

function formatPages() {
  const opening = /^# Formats: (.+)\n\nThis page covers (.+?)\.(?: Scheme numbers: (\d.*)\.)?\n\n/;
  const wanted = 'to open with "# Formats: …", and then the line "This page covers …. Scheme numbers: …."';
  /** Pages without numbers come after every number, which is a byte. @param {string} numbers */
  const rank = (numbers) => Number.parseInt(numbers, 10) || 256;
  const rows = readdirSync(join(root, 'docs/formats'))
    .sort()
    .map((file) => {
      const [, title, covers, numbers = ''] = find(`docs/formats/${file}`, opening, wanted);
      return [`[${title[0].toUpperCase()}${title.slice(1)}](formats/${file})`, numbers, covers];
    })
    .sort((a, b) => rank(a[1]) - rank(b[1]));
  return table(['page', 'scheme numbers', 'covers'], rows);
}

/** @param {SignatureRow[]} signatures */
function signingKeyTypes(signatures) {
  const rows = signatures.map(({ module, schemes, type, flags, note }) => [
    code(type),
    `${schemes.map(code).join(', ')}${note ? ` (${note})` : ''}`,
    `[\`pqveil/${module}\`](${guideOf(module)})`,
    flags.map((flag) => code(`--${flag}`)).join(', ') || 'none',
  ]);
  return table(
    ['type', 'schemes, the default first', '`SigningKey` of', 'its own flags for signatures'],
    rows,
  );
}

/** @param {SignatureRow[]} signatures */
function signingOptions(signatures) {
  const options = [...new Set(signatures.flatMap(({ flags }) => flags))];
  const rows = signatures.map(({ module, flags }) => [
    code(`pqveil/${module}`),
    ...options.map((option) => (flags.includes(option) ? 'yes' : 'no')),
  ]);
  return table(['subpath', ...options.map(code)], rows);
}

/** @returns {Promise<Record<string, string>>} Each page with its table up to date, by its path. It needs a build. */
export async function pagesWithTables() {
  const { SIGNATURE_MODULES } = await import(pathToFileURL(join(root, 'dist/shared/core.js')).href);
  const tables = {
    'docs/api.md': subpathsWithModules(),
    'docs/cli.md': signingKeyTypes(SIGNATURE_MODULES),
    'docs/formats.md': formatPages(),
    'docs/signatures.md': signingOptions(SIGNATURE_MODULES),
  };
  return Object.fromEntries(
    Object.entries(tables).map(([path, text]) => [path, withRegion(read(path), 'npm run docs', text)]),
  );
}
