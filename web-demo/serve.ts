// Builds the page and serves it, with every section's API, on loopback. PORT=0 picks a free port.
import { createApp } from './server/app.ts';
import { DATA } from './server/data-folder.ts';
import { listen, PORT } from './server/listen.ts';
import { buildPage } from './server/page.ts';

const app = createApp({ page: await buildPage(), folder: DATA });
try {
  const { url } = await listen(app, Number(PORT));
  console.log(`The pqveil demo is at ${url}`);
} catch (error) {
  console.error(`Cannot serve on port ${PORT}. Set PORT to a free one, or to 0 for any.\n${error}`);
  process.exitCode = 1;
}
