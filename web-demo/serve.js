// Builds the page and serves it, with every section's API, on loopback. PORT=0 picks a free port.
import { createApp } from './server/app.js';
import { listen } from './server/listen.js';
import { buildPage } from './server/page.js';

const port = process.env.PORT || '8420';
const app = await createApp({ page: await buildPage(new URL('./page/', import.meta.url)) });
try {
  const { url } = await listen(app, Number(port));
  console.log(`The pqveil demo is at ${url}`);
} catch (error) {
  console.error(`Cannot serve on port ${port}. Set PORT to a free one, or to 0 for any.\n${error}`);
  process.exitCode = 1;
}
