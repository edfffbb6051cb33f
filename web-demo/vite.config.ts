// The demo's page, for `npm run dev`, for `npm start` and for the browser tests.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { devApi } from './server/dev-api.ts';
import { HOST, PORT } from './server/listen.ts';

// The package imports its glue both ways on purpose. Vite warns of that only here, outside node_modules.
// A slow machine would also get a table of the plugins' timings at each start.
const rolldownOptions = { checks: { ineffectiveDynamicImport: false, bundlerTimings: false } };

// Vite serves any file of the repository but these. The last holds the server's secret keys.
const deny = ['.env', '.env.*', '.npmrc', '*.{crt,pem}', '**/.git/**', '**/demo-data/**'];

export default defineConfig({
  root: fileURLToPath(new URL('./page/', import.meta.url)),
  plugins: [devApi()],
  server: { host: HOST, port: Number(PORT), strictPort: true, fs: { deny } },
  // The Content Security Policy forbids the data: URLs that inlining would make.
  build: { assetsInlineLimit: 0, rolldownOptions },
  worker: { format: 'es', rolldownOptions },
});
