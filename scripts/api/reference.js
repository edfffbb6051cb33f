// The pages of docs/reference: one for each subpath, and one for what several of them export.
// typedoc-plugin-markdown 4.14 is not used: it makes nearly four times as many lines, names base classes that nobody
// can import, and prints `[Symbol.dispose]` as `[dispose]`.

import { join } from 'node:path';
import { root } from '../lib/paths.js';

/**
 * @typedef {import('./declarations.js').Subpath} Subpath
 * @typedef {import('./declarations.js').Export} Export
 */

export const referenceFolder = join(root, 'docs', 'reference');

const NOTICE = '<!-- Written by `npm run docs` from the declarations and comments in ts/. Edit those. -->';
const CONVENTIONS = 'The [API conventions](../api.md) cover loading, arguments, secrets, limits and errors.';

/** @param {string} signature */
function code(signature) {
  const text = signature.replaceAll('Uint8Array<ArrayBuffer>', 'Uint8Array');
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

/** @param {Export} entry */
function section({ name, signature, comment, members }) {
  const list = members.map((each) => `- ${code(each.signature)}${each.comment && `<br>\n  ${each.comment}`}`);
  return [`## ${name}`, code(signature), comment, list.join('\n')].filter(Boolean).join('\n\n');
}

/** Classes and functions come before the types that they use. @param {Export} entry */
const rank = ({ signature }) =>
  ['class', 'function', 'const', 'interface', 'type'].indexOf(signature.split(' ')[0]);

/**
 * @param {string} title
 * @param {string} introduction
 * @param {Export[]} own
 * @param {Export[]} shared
 */
function page(title, introduction, own, shared) {
  const sorted = [...own].sort((a, b) => rank(a) - rank(b));
  /** @param {Export[]} entries @param {string} file */
  const links = (entries, file) => entries.map(({ name }) => `[${name}](${file}#${name.toLowerCase()})`);
  const contents = `Exports: ${[...links(sorted, ''), ...links(shared, 'shared.md')].join(', ')}.`;
  return `${[NOTICE, `# ${title}`, introduction, CONVENTIONS, contents, ...sorted.map(section)].join('\n\n')}\n`;
}

/**
 * @param {Subpath[]} subpaths
 * @returns {Record<string, string>} Each page's text, by its file's name.
 */
export function referencePages(subpaths) {
  const all = subpaths.flatMap(({ exports }) => exports);
  const shared = all.filter(
    ({ id }, at) => id.includes('/dist/shared/') && all.findIndex((other) => other.id === id) === at,
  );
  /** @param {Export} entry */
  const isShared = ({ id }) => shared.some((other) => other.id === id);
  const pages = subpaths.map(({ subpath, comment, exports }) => [
    `${subpath.split('/').slice(1).join('-')}.md`,
    page(
      `\`${subpath}\``,
      comment,
      exports.filter((entry) => !isShared(entry)),
      exports.filter(isShared),
    ),
  ]);
  const introduction = 'Each of these is the same in every subpath that exports it.';
  return { ...Object.fromEntries(pages), 'shared.md': page('Shared exports', introduction, shared, []) };
}
