import { defineConfig } from 'vitest/config';
import { filesNeedingOwnProcess } from './tests/support/own-process.js';
import { requireBuild } from './tests/support/require-build.js';

requireBuild();

const TARBALL = 'tests/packaging/tarball.test.js';
const ownProcess = filesNeedingOwnProcess();

const project = (name, options) => ({
  test: {
    name,
    setupFiles: ['tests/support/vitest-setup.js'],
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Node itself loads the built package, so its `imports` conditions resolve as they do for users.
    server: { deps: { external: [/\/dist\/.*\.js$/, /\/wasm\/[^/]+\.js$/] } },
    ...options,
  },
});

export default defineConfig({
  test: {
    // The default leaves one core idle, which on a small machine is half of it.
    maxWorkers: '100%',
    projects: [
      // A reused worker has loaded Vitest and the package, and has optimised the WebAssembly.
      project('library', {
        include: ['tests/**/*.test.{js,ts}'],
        exclude: ['tests/packaging/**', ...ownProcess],
        isolate: false,
      }),
      project('library-isolated', { include: ownProcess, exclude: ['tests/packaging/**'] }),
      project('packaging', { include: ['tests/packaging/*.test.{js,ts}'], exclude: [TARBALL] }),
      // npm 10 rebuilds dist/ on `npm pack`, even under --ignore-scripts, so nothing may run beside this.
      project('tarball', { include: [TARBALL], sequence: { groupOrder: 1 } }),
    ],
  },
});
