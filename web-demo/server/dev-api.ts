import { getRequestListener } from '@hono/node-server';
import type { Plugin } from 'vite';
import { createApp } from './app.ts';
import { DATA } from './data-folder.ts';

const API_PATH = /^\/(api|\.well-known)\//;

/**
 * Serves every section's API from Vite's dev server, which restarts when a file of the API changes.
 * Vite serves the page itself, without the Content Security Policy, since it injects styles inline.
 */
export function devApi(): Plugin {
  return {
    name: 'demo-api',
    configureServer({ httpServer, middlewares }) {
      // Or each restart would leave two threshold servers running, and the data folder's files open.
      const life = new AbortController();
      httpServer?.once('close', () => life.abort());
      const app = createApp({ page: new Map(), folder: DATA, signal: life.signal });
      const answer = getRequestListener(app.fetch);
      middlewares.use((request, response, next) =>
        API_PATH.test(request.url ?? '') ? answer(request, response) : next(),
      );
    },
  };
}
