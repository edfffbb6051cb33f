// The regions of docs/performance.md that the benchmark writes.

import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';

export const PAGE = join(root, 'docs/performance.md');

/** `page`, with `content` between the two markers of a suite. */
export function withRegion(page, suiteName, content) {
  const [open, close] = [`<!-- bench:${suiteName} -->`, `<!-- /bench:${suiteName} -->`];
  const start = page.indexOf(open);
  const end = page.indexOf(close, start);
  if (start < 0 || end < 0) throw new Error(`docs/performance.md needs the lines ${open} and ${close}.`);
  return `${page.slice(0, start)}${open}\n\n${content}\n\n${page.slice(end)}`;
}
