import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.timing.js'],
    fileParallelism: false,
    testTimeout: 0,
    reporters: ['verbose'],
    disableConsoleIntercept: true,
    server: { deps: { external: [/\/dist\/.*\.js$/, /\/wasm\/[^/]+\.js$/] } },
  },
});
