// The published vectors are what the package makes today, and leave nothing out. Their files in tests/compat are
// opened by each subpath's compat.test.js.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../support/kinds.js';
import { FORMAT_PAGES, findEncodings, makeIndex, schemesOf } from './catalog.js';
import { FAMILIES, FIXTURES, FOLDER, MAKERS } from './families.js';
import { makeFile } from './make.js';

const STALE = 'If no format has changed by mistake, run `npm run vectors`';
/** Long lines are cut after they are compared, so that a failure stays readable. */
function changedLines(file, text) {
  const [stored, made] = [readFileSync(join(FOLDER, file), 'utf8').split(/\r?\n/), text.split('\n')];
  const changed = made.filter((line, index) => line !== stored[index]);
  return [...changed, ...stored.slice(made.length)].map((line) => line.slice(0, 100));
}

test.each(MAKERS)('%s.json is what the command makes', async (name, make) => {
  expect(changedLines(`${name}.json`, await makeFile(name, make)), STALE).toEqual([]);
});

test('the index is up to date', () => {
  expect(changedLines('INDEX.md', makeIndex()), STALE).toEqual([]);
});

test('the folder has no other file', () => {
  const files = ['INDEX.md', 'README.md', ...MAKERS.map(([name]) => `${name}.json`)];
  expect(readdirSync(FOLDER).sort()).toEqual(files.sort());
});

describe('some *.vectors.js file has', () => {
  const encodings = findEncodings();
  const missing = (wanted, present) => {
    expect(wanted).not.toEqual([]);
    return wanted.filter((each) => !present.includes(each));
  };

  test('every kind of encoding', () => {
    const [wanted, present] = [KINDS.map(({ number }) => number), encodings.map(({ kind }) => kind)];
    expect(missing(wanted, present)).toEqual([]);
  });

  test('every scheme number', () => {
    const present = encodings.map(({ scheme }) => scheme);
    expect(missing(FORMAT_PAGES.flatMap(schemesOf), present)).toEqual([]);
  });

  test('every page of formats', () => {
    const present = FAMILIES.filter(({ files }) => files.length > 0).flatMap(({ pages }) => pages);
    expect(missing(FORMAT_PAGES, present)).toEqual([]);
  });

  test('every fixture', () => {
    const present = FAMILIES.flatMap(({ files }) => files);
    expect(missing(FIXTURES, present)).toEqual([]);
  });
});
