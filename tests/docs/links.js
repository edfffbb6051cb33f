// Follows the relative links of Markdown pages, in the repository or in an installed package.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const proseOf = (file) => readFileSync(file, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** As GitHub spells them. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{Nd}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

/** The relative links of `pages`, which are paths from `folder`. */
export const linksOf = (folder, pages) =>
  pages.flatMap((page) => {
    const text = proseOf(join(folder, page)).replace(/`[^`\n]*`/g, '');
    return [...text.matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, link]) => ({ page, link }));
  });

/** Those that lead to no file, or to no heading of it. */
export const brokenLinks = (folder, pages) =>
  linksOf(folder, pages).filter(({ page, link }) => !resolves(join(folder, page), link));
