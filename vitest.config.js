import { defineConfig } from 'vitest/config';

const shared = {
  testTimeout: 300_000,
  hookTimeout: 300_000,
  // Node itself loads the built package, so its `imports` conditions resolve as they do for users.
  server: { deps: { external: [/\/dist\/.*\.js$/, /\/wasm\/[^/]+\.js$/] } },
};

export default defineConfig({
  test: {
    // The default leaves one core idle, which on a small machine is half of it.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...shared,
          name: 'library',
          include: ['tests/**/*.test.{js,ts}'],
          exclude: ['tests/packaging/**'],
        },
      },
      {
        test: {
          ...shared,
          name: 'packaging',
          include: ['tests/packaging/*.test.{js,ts}'],
          // npm 10 rebuilds dist/ on `npm pack`, even under --ignore-scripts, so nothing may run beside these.
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
