// The types, under the versions and settings that the guide names.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const COMMONJS = { module: 'commonjs' };
const NODE = { module: 'nodenext' };
const BUNDLER = { module: 'esnext', moduleResolution: 'bundler' };

function writeImportOfEverySubpath(project) {
  const { exports } = JSON.parse(readFileSync(project.path('node_modules/pqveil/package.json'), 'utf8'));
  const lines = Object.keys(exports)
    .filter((path) => !path.includes('.', 1))
    .map((path, index) => `export * as subpath${index} from 'pqveil${path.slice(1)}';`);
  project.write('subpaths.ts', lines.join('\n'));
}

export const typescript = (version, needs = {}) => ({
  template: 'typescript',
  tools: [`typescript@${version}`],
  async run(project, check) {
    writeImportOfEverySubpath(project);
    function compile(options) {
      const compilerOptions = { strict: true, target: 'es2022', types: [], ...needs, ...options };
      project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['subpaths.ts', 'use.ts'] }));
      return project.run('tsc');
    }
    for (const options of [NODE, BUNDLER]) {
      await check(JSON.stringify(options), () => compile({ ...options, noEmit: true }));
    }
    await check(`${JSON.stringify(COMMONJS)}, and its output runs`, async () => {
      project.write('package.json', '{}');
      await compile({ ...COMMONJS, outDir: 'out' });
      assert.deepEqual(await project.result('node', 'out/use.js'), [true, false]);
    });
  },
});
