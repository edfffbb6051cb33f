// The demo's page, for `npm run dev`, for `npm start` and for the browser tests.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { devApi } from './server/dev-api.js';
import { HOST, PORT } from './server/listen.js';

export default defineConfig({
  root: fileURLToPath(new URL('./page/', import.meta.url)),
  plugins: [devApi()],
  server: { host: HOST, port: Number(PORT), strictPort: true },
  // The Content Security Policy forbids the data: URLs that inlining would make.
  build: { assetsInlineLimit: 0 },
  worker: { format: 'es' },
});
