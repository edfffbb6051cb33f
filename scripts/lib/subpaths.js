// The package's subpaths. `exports` in package.json is their one list.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.js';

/**
 * @returns {{ name: string, file: string, devServerFile?: string }[]} Each subpath's name as it is imported, and the
 *   full paths of its code and, where it runs in browsers, of its entry for development servers.
 */
export function subpaths() {
  /** @type {Record<string, string | { default: string, development?: { browser: string } }>} */
  const exports = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).exports;
  return Object.entries(exports)
    .map(([path, row]) => ({ path, ...(typeof row === 'string' ? { default: row } : row) }))
    .filter((row) => row.default.endsWith('.js'))
    .map((row) => ({
      name: `pqveil${row.path.slice(1)}`,
      file: join(root, row.default),
      devServerFile: row.development && join(root, row.development.browser),
    }));
}
