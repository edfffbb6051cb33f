// Every `*.vectors.js` file under tests/ is one family of the published vectors. It exports:
//   title     its heading in the index
//   pages     the pages of docs/ that define its formats
//   about     what a reader must know of its fields
//   fixtures  how the names of its files in tests/compat start, if it has any
//   made      a function for each file that it adds to test-vectors/, which gives `{ text, bytes }`
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { modulesEnding, TESTS } from '../support/discovery.js';

export const FOLDER = join(root, 'test-vectors');

/** Every stored file, by its path from the repository's root. The lists of the API are no format. */
export const FIXTURES = ['v2', 'v1'].flatMap((release) =>
  readdirSync(join(TESTS, 'compat', release))
    .filter((file) => !file.startsWith('api'))
    .sort()
    .map((file) => `tests/compat/${release}/${file}`),
);

export const FAMILIES = (await modulesEnding('.vectors.js')).map(({ fixtures = [], made = {}, ...rest }) => ({
  ...rest,
  made,
  files: [
    ...Object.keys(made).map((name) => `test-vectors/${name}.json`),
    ...FIXTURES.filter((path) => fixtures.some((start) => path.split('/').at(-1).startsWith(start))),
  ],
}));

/** Each made file's name, with its function. */
export const MAKERS = FAMILIES.flatMap(({ made }) => Object.entries(made));
