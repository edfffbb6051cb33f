import { defineConfig } from 'vitest/config';
import { requireBuild } from './tests/support/require-build.js';

requireBuild();

const TARBALL = 'tests/packaging/tarball.test.js';

const project = (name, options) => ({
  test: {
    name,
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
      project('library', { include: ['tests/**/*.test.{js,ts}'], exclude: ['tests/packaging/**'] }),
      project('packaging', { include: ['tests/packaging/*.test.{js,ts}'], exclude: [TARBALL] }),
      // npm 10 rebuilds dist/ on `npm pack`, even under --ignore-scripts, so nothing may run beside this.
      project('tarball', { include: [TARBALL], sequence: { groupOrder: 1 } }),
    ],
  },
});
