// The regions of docs/performance.md that the benchmark writes.

import { join } from 'node:path';
import { markersOf, withRegion } from '../../scripts/docs/regions.js';
import { root } from '../../scripts/lib/paths.js';

export const PAGE = join(root, 'docs/performance.md');

/** `page`, with `content` between the two markers of a suite. */
export const withResults = (page, suiteName, content) => withRegion(page, `bench:${suiteName}`, content);

/** What lies between the two markers of a suite. */
export function resultsIn(page, suiteName) {
  const [open, close] = markersOf(`bench:${suiteName}`);
  return page.slice(page.indexOf(open) + open.length, page.indexOf(close));
}

/** `page`, with an empty section at its end if the suite has no marker yet. */
export function withSection(page, suiteName, title) {
  const markers = markersOf(`bench:${suiteName}`);
  if (markers.some((marker) => page.includes(marker))) return page;
  return `${[page.trimEnd(), `## ${title}`, ...markers].join('\n\n')}\n`;
}
