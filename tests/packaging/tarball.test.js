// What `npm pack` makes, and that it works once installed.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { wasmModules } from '../../scripts/lib/manifests.js';
import { root } from '../../scripts/lib/paths.js';
import { brokenLinks } from '../docs/links.js';
import { PAGES } from '../docs/pages.js';
import { exec, temporaryFolders } from '../support/exec.js';
import { install, npm, runReadmeExample } from './consumer.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const subpaths = Object.keys(manifest.exports)
  .filter((path) => !path.includes('.', 1))
  .map((path) => `pqveil${path.slice(1)}`);

const targetsOf = (entry) => (typeof entry === 'string' ? [entry] : Object.values(entry).flatMap(targetsOf));

const newFolder = temporaryFolders();
const project = newFolder();
const installed = join(project, 'node_modules', 'pqveil');
/** Nothing after the install goes online, and each process would parse the machine's extra certificates. */
const offline = { NODE_EXTRA_CA_CERTS: undefined };
const node = (...args) => exec(process.execPath, args, { cwd: project, env: { ...process.env, ...offline } });
let files;

beforeAll(async () => {
  const folder = newFolder();
  await npm(['pack', '--ignore-scripts', '--pack-destination', folder], root);
  await install(join(folder, readdirSync(folder)[0]), project);
  files = readdirSync(installed, { recursive: true })
    .map((file) => file.replaceAll(sep, '/'))
    .filter((file) => /\.|LICENSE/.test(file));
}, 600_000);

test("the README's first example runs", () => runReadmeExample(project));

test('the installed command signs and verifies', async () => {
  const pqveil = (line) => npm(['exec', '--no', '--', 'pqveil', ...line.split(' ')], project, offline);
  expect(await pqveil('--version')).toBe(`${manifest.version}\n`);
  await pqveil('keygen signing --out alice');
  await pqveil('sign package.json --key alice.key');
  expect(await pqveil('verify package.json --key alice.pub')).toBe('valid\n');
});

describe('the tarball', () => {
  test('holds the licences, every module and every file that the manifest names', () => {
    const targets = targetsOf([manifest.exports, manifest.imports])
      .filter((target) => !target.includes('*'))
      .map((target) => target.slice('./'.length));
    // `imports` names its types itself.
    const types = targets
      .filter((file) => /^dist\/.*\.js$/.test(file))
      .map((file) => file.replace(/js$/, 'd.ts'));
    const modules = wasmModules().flatMap((name) => [`wasm/${name}.js`, `wasm/${name}_bg.wasm`]);
    const expected = [
      'README.md',
      'CHANGELOG.md',
      'LICENSE-APACHE',
      'LICENSE-MIT',
      ...targets,
      ...types,
      ...modules,
    ];
    expect(expected.filter((file) => !files.includes(file))).toEqual([]);
  });

  test('holds all that the README, the changelog and the manual link to', () => {
    const pages = PAGES.filter((page) => !/^(examples|test-vectors)\//.test(page));
    expect(brokenLinks(installed, pages)).toEqual([]);
  });

  test('holds nothing else but built code, Rust sources and the manual', () => {
    const allowed =
      /^(package\.json|(README|CHANGELOG)\.md|LICENSE-\w+|docs\/.+\.(md|png|svg)|(examples\/[\w-]+|test-vectors)\/README\.md|(dist|wasm)\/.+\.(js|d\.ts|wasm)|dev-server\/.+\.jsx|rust-core\/(?!target).+\.(rs|toml|lock|md))$/;
    expect(files.filter((file) => !allowed.test(file))).toEqual([]);
  });

  test('holds a workspace that cargo reads, with the sources of the addon', async () => {
    const manifestPath = `--manifest-path=${join(installed, 'rust-core/Cargo.toml')}`;
    const tree = ['tree', '--locked', '--package=pqveil-addon', manifestPath];
    expect(await node(join(root, 'scripts/cargo.js'), ...tree)).toContain('pqveil-schemes');
    const [packed, own] = await Promise.all(
      [installed, root].map(
        (folder) => import(pathToFileURL(join(folder, 'dist/pool/addon-package.js')).href),
      ),
    );
    expect(packed.ownRevision()).toEqual(own.ownRevision());
    expect(files).toEqual(expect.arrayContaining(['rust-core/addon/build.rs', 'rust-core/pqveil/README.md']));
  });

  test('runs no script on install', () => {
    const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
    const { scripts } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
    expect(Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
    expect(Object.values(packages).filter((entry) => entry.hasInstallScript)).toEqual([]);
  });

  test("names none of the builder's folders", () => {
    const leaks = (file) =>
      [root, homedir()].some((path) => readFileSync(join(installed, file)).includes(path + sep));
    expect(files.filter(leaks)).toEqual([]);
  });

  test('exports every folder of ts/ that has an index', () => {
    const folders = readdirSync(join(root, 'ts')).filter((name) =>
      existsSync(join(root, 'ts', name, 'index.ts')),
    );
    expect(subpaths).toEqual(expect.arrayContaining(folders.map((name) => `pqveil/${name}`)));
  });

  test("has types that a strict project accepts without Node's", async () => {
    const lines = subpaths.map((subpath, index) => `export * as subpath${index} from '${subpath}';`);
    writeFileSync(join(project, 'types.mts'), lines.join('\n'));
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
    await node(join(root, 'node_modules/typescript/bin/tsc'), ...options, 'types.mts').catch((error) =>
      expect.fail(error.stdout),
    );
  });
});

// This stage runs alone, so its many short processes run side by side.
describe.concurrent.each(subpaths)('%s', (subpath) => {
  test('loads with import', async () => {
    const code = `import { PqveilError } from '${subpath}'; console.log(typeof PqveilError);`;
    expect(await node('--input-type=module', '--eval', code)).toBe('function\n');
  });

  test('loads with require()', async () => {
    expect(await node('--print', `typeof require('${subpath}').PqveilError`)).toBe('function\n');
  });
});

test.each([
  // A Node with an SQLite of its own may need no driver. tests/stores/drivers.test.js covers those.
  ...(process.versions.sqlite
    ? []
    : [['sqlite', "SqliteSpentTokens.open({ path: 'spent.db' })", 'better-sqlite3']]),
  ['postgres', "PostgresSpentTokens.connect({ connectionString: 'postgres://127.0.0.1:1' })", 'pg'],
])('pqveil/%s says which driver to install', async (name, call, driver) => {
  const code = `require('pqveil/${name}').${call}.catch((error) => console.log(error.code, error.message))`;
  expect(await node('--eval', code)).toMatch(new RegExp(`^missing-driver .* npm install ${driver}@`));
});

test.concurrent.each(wasmModules())('pqveil/wasm/%s.wasm is a module built with SIMD', async (name) => {
  const path = await node('--print', `require.resolve('pqveil/wasm/${name}.wasm')`);
  const module = await WebAssembly.compile(readFileSync(path.trim()));
  const [features] = WebAssembly.Module.customSections(module, 'target_features');
  expect(new TextDecoder().decode(features)).toContain('simd128');
});
