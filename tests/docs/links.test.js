// Every relative link in the README and docs/ leads to a file, and to a heading if it names one.
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { brokenLinks, linksOf } from './links.js';
import { PAGES } from './pages.js';

test('no link is broken', () => {
  expect(linksOf(root, PAGES)).not.toHaveLength(0);
  expect(brokenLinks(root, PAGES)).toEqual([]);
});

test("the manual's first page lists every guide and topic", () => {
  const listed = linksOf(root, ['docs/README.md']).map(({ link }) => `docs/${link}`);
  const pages = PAGES.filter((page) => /^docs\/(guides\/)?[a-z-]+\.md$/.test(page));
  expect(listed).toEqual(expect.arrayContaining(pages));
});
