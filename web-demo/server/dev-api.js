import { getRequestListener } from '@hono/node-server';
import { createApp } from './app.js';
import { createCardsApi } from './cards/api.js';
import { createPollsApi } from './polls/api.js';
import { SECTIONS } from './sections.js';
import { createThresholdApi } from './threshold/api.js';

const API_PATH = /^\/(api|\.well-known)\//;

/**
 * Serves every section's API from Vite's dev server, which restarts when a file of the API changes.
 * Vite serves the page itself, without the Content Security Policy, since it injects styles inline.
 * @returns {import('vite').Plugin}
 */
export function devApi() {
  return {
    name: 'demo-api',
    async configureServer({ httpServer, middlewares }) {
      // Or each restart would leave two threshold servers running, and the data folder's files open.
      const life = new AbortController();
      httpServer?.once('close', () => life.abort());
      const threshold = () => createThresholdApi({ signal: life.signal });
      const cards = () => createCardsApi({ signal: life.signal });
      const polls = () => createPollsApi({ signal: life.signal });

      const app = await createApp({ page: new Map(), sections: { ...SECTIONS, cards, polls, threshold } });
      const answer = getRequestListener(app.fetch);
      middlewares.use((request, response, next) =>
        API_PATH.test(request.url ?? '') ? answer(request, response) : next(),
      );
    },
  };
}
