// What the vectors hold, read from their headers, and the index that says so.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { KINDS } from '../support/kinds.js';
import { FAMILIES } from './families.js';

const read = (path) => readFileSync(join(root, path), 'utf8');

export const FORMAT_PAGES = readdirSync(join(root, 'docs/formats')).map((file) => `formats/${file}`);

/** The numbers that a page's opening line takes. */
export function schemesOf(page) {
  const [, first, last = first] = read(`docs/${page}`).match(/Scheme numbers: (\d+)(?: to (\d+))?\./) ?? [];
  return first ? Array.from({ length: last - first + 1 }, (_, index) => +first + index) : [];
}

function headersIn(path) {
  const { base64 = {}, long = {} } = JSON.parse(read(path));
  const starts = [
    ...Object.entries(base64),
    ...Object.entries(long).map(([field, { start }]) => [field, start]),
  ];
  return starts.map(([field, value]) => {
    const [version, kind, scheme] = Buffer.from(value.slice(0, 4), 'base64');
    return { path, field, version, kind, scheme };
  });
}

/** Every value that has a header. Other bytes may look like one, but hardly with a scheme of their own family. */
export const findEncodings = () =>
  FAMILIES.flatMap(({ files, pages }) => {
    const schemes = pages.flatMap(schemesOf);
    const headers = files.filter((path) => path.endsWith('.json')).flatMap(headersIn);
    return headers.filter(({ version, scheme }) => [1, 2].includes(version) && schemes.includes(scheme));
  });

const link = (path) => `[${path.replace(/^(tests\/compat|test-vectors)\//, '')}](../${path})`;

export function makeIndex() {
  const encodings = findEncodings();
  const rows = KINDS.map(({ number, noun }) => {
    const examples = [1, 2].map((wanted) => {
      const found = encodings.find(({ version, kind }) => version === wanted && kind === number);
      return found ? `\`${found.field}\` in ${link(found.path)}` : '';
    });
    return `| ${number} | ${noun} | ${examples.join(' | ')} |`;
  });
  const sections = FAMILIES.map(({ title, pages, about, files }) =>
    [
      `## ${title}`,
      `Defined in ${pages.map((page) => `[${page}](../docs/${page})`).join(' and ')}.`,
      about,
      files.map((path) => `- ${link(path)}`).join('\n'),
    ].join('\n\n'),
  );
  return `${[
    '# Index of test vectors',
    '`npm run vectors` writes this page. The [README](README.md) says how to read a file.',
    ...sections,
    '## One example of each kind',
    ['| kind | contents | version 1 | version 2 |', '|---|---|---|---|', ...rows].join('\n'),
  ].join('\n\n')}\n`;
}
