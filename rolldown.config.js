// The JavaScript of dist/; `tsc` writes its declarations. Each source keeps its own file and place, so that its
// `new URL(…, import.meta.url)` still leads to a module or a worker, and a page's bundler can leave it out whole.

import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { wasmModules } from './scripts/lib/manifests.js';
import { root } from './scripts/lib/paths.js';

const sourceFolder = join(root, 'ts');

/**
 * Node spends about a millisecond on each file that it imports, so files that always load together ship as one:
 * what every subpath needs, what most commands do, and the rest of what a first token does.
 */
const MERGED = {
  'shared/core': [
    'shared/checks/arguments',
    'shared/checks/error',
    'shared/checks/opaque',
    'shared/keys/keys',
    'shared/keys/secret',
    'shared/modules/bytes',
    'shared/modules/instance',
    'shared/modules/list',
    'shared/modules/load-errors',
    'shared/modules/loader',
    'shared/modules/read-url',
    'shared/modules/reply',
    'shared/modules/scheme-table',
  ],
  'cli/core': [
    'cli/access',
    'cli/arguments',
    'cli/command',
    'cli/errors',
    'cli/help',
    'cli/json-file',
    'cli/key-text',
    'cli/output',
    'cli/precious',
    'cli/read',
    'cli/schema-file',
    'cli/signals',
    'cli/signature-subpaths',
    'cli/write',
  ],
  'blind/core': [
    'blind/credential',
    'blind/drafts',
    'blind/holder-state',
    'blind/issuer-key',
    'blind/issuer-public-key',
    'blind/module',
    'blind/pending-credential',
    'blind/scheme-modules',
  ],
};

/** @param {string} name */
const sourceOf = (name) => join(sourceFolder, `${name}.ts`);

const sources = readdirSync(sourceFolder, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => join(sourceFolder, file))
  .filter((file) => dirname(file) !== join(sourceFolder, 'pages', 'served'));

/** The merged file that each of its sources goes into. */
const homes = new Map(
  Object.entries(MERGED).flatMap(([name, parts]) => parts.map((part) => [sourceOf(part), name])),
);

/**
 * Each merged file is a build of its own, and the separate files are one more. A single build with
 * `codeSplitting.groups` cannot preserve modules: in Rolldown 1.5 it makes most sources a façade over a second file.
 * @param {string} [home] The merged file that is being built, if any.
 * @returns {import('rolldown').Plugin}
 */
const leaveOthersOut = (home) => ({
  name: 'leave-others-out',
  resolveId(source, importer) {
    if (!importer) return source;
    // Node's own modules, optional drivers, and `#wasm/…`, which is resolved where the package is used.
    if (!source.startsWith('.')) return false;
    const file = resolve(dirname(importer), source);
    // The glue in wasm/ is shared with `#wasm/…`, so it is never copied.
    if (!file.endsWith('.ts')) return { id: file, external: 'relative' };
    const itsHome = homes.get(file);
    if (itsHome === home) return file;
    return { id: (itsHome ? sourceOf(itsHome) : file).replace(/ts$/, 'js'), external: 'relative' };
  },
});

/** @type {import('rolldown').InputOptions} */
const SETTINGS = {
  platform: 'neutral',
  // As package.json declares. Otherwise bare imports are left behind, which users' bundlers warn of.
  treeshake: { moduleSideEffects: false },
  optimization: { inlineConst: false },
};

/**
 * The blind schemes' four modules have the same exports, so their glue differs only in the name under which a module
 * imports it. One copy, as a function of that name, spares every page three.
 * @type {import('rolldown').BuildOptions}
 */
export const blindGlue = {
  input: join(root, 'wasm', 'blind_exports.js'),
  ...SETTINGS,
  plugins: [
    { name: 'any-name', transform: (code) => code.replace('"./blind_bg.js":', "['./' + name + '_bg.js']:") },
  ],
  output: {
    file: join(root, 'wasm', 'blind_glue.js'),
    format: 'iife',
    name: 'glue',
    comments: false,
    postBanner: 'export function createGlue(name) {',
    postFooter: 'return glue;\n}',
  },
};

/** @type {import('rolldown').BuildOptions[]} */
export default [
  {
    input: sources.filter((file) => !homes.has(file)),
    ...SETTINGS,
    plugins: [leaveOthersOut()],
    output: { dir: join(root, 'dist'), preserveModules: true, preserveModulesRoot: sourceFolder },
  },
  ...Object.entries(MERGED).map(([name, parts]) => {
    const exports = parts.map((part) => `export * from '../${part}.ts';`).join('\n');
    const entry = {
      name: 'entry',
      load: (/** @type {string} */ id) => (id === sourceOf(name) ? exports : null),
    };
    return {
      input: sourceOf(name),
      ...SETTINGS,
      plugins: [entry, leaveOthersOut(name)],
      output: { file: join(root, 'dist', `${name}.js`) },
    };
  }),
  // What `createPageAssets()` serves. Each is one classic script, since some browsers run no other as a service worker.
  ...['page', 'worker'].map((name) => ({
    input: sourceOf(`pages/served/${name}`),
    ...SETTINGS,
    platform: /** @type {const} */ ('browser'),
    // Modules are found from there at ../../wasm/, which is then beside the script.
    transform: { define: { 'import.meta.url': 'MODULE_URL' } },
    output: {
      file: join(root, 'dist', 'pages', 'served', `${name}.js`),
      format: /** @type {const} */ ('iife'),
      intro: "const MODULE_URL = new URL('dist/blind/', location.href);",
      minify: true,
    },
  })),
  // To save a file too, each module's one-line re-export takes in the glue that it names.
  ...wasmModules().map((name) => {
    const file = join(root, 'wasm', `${name}_exports.js`);
    return { input: file, ...SETTINGS, output: { file, comments: false } };
  }),
];
