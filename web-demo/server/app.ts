import { setMaxListeners } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { restoreMethod } from 'pqveil/hono';
import type { SectionOptions } from './data-folder.ts';
import { type Page, servePage } from './page.ts';
import { Refusal } from './refusal.ts';
import { type CreateApi, SECTIONS } from './sections.ts';

export interface AppOptions {
  page: Page;
  /** The data folder, in which each section gets its own. */
  folder: string;
  /** Closes the sections' files, and ends their processes. */
  signal?: AbortSignal;
  sections?: Record<string, CreateApi>;
}

const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  workerSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'"],
  // The threshold servers listen on whichever ports are free.
  connectSrc: ["'self'", 'ws://127.0.0.1:*'],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

/** An app whose every failure is `{ code, message }`. */
function createJsonApp(): Hono {
  return new Hono()
    .notFound((c) => c.json({ code: 'not-found', message: 'Nothing is at this address.' }, 404))
    .onError((error, c) => {
      if (error instanceof Refusal) return c.json({ code: error.code, message: error.message }, error.status);
      console.error(error);
      return c.json({ code: 'internal', message: 'The server failed. Its log says why.' }, 500);
    });
}

async function openSection(name: string, createApi: CreateApi, options: SectionOptions): Promise<Hono> {
  const life = new AbortController();
  options.signal.throwIfAborted();
  options.signal.addEventListener('abort', () => life.abort(), { signal: life.signal });
  try {
    await mkdir(options.folder, { recursive: true, mode: 0o700 });
    const api = await createApi({ ...options, signal: life.signal });
    const app = createJsonApp();
    app.use(restoreMethod(app));
    return app.route(`/api/${name}`, api).get('/.well-known/*', (c) => api.fetch(c.req.raw));
  } catch (error) {
    // Closes the files that it did open.
    life.abort();
    throw error;
  }
}

/**
 * Keys, scopes and a browser's wallet all belong to one host and port, which the server learns only from a request.
 * So a section opens at its first request, with a folder for that address. One that cannot open stops no other.
 */
export function createApp(options: AppOptions): Hono {
  const { page, sections = SECTIONS, folder: root, signal = new AbortController().signal } = options;
  const opened = new Map<string, Promise<Hono>>();
  // Every section listens, at each address.
  setMaxListeners(100, signal);

  function sectionAt(name: string, createApi: CreateApi, address: URL): Promise<Hono> {
    if (!['127.0.0.1', 'localhost'].includes(address.hostname))
      throw new Refusal(
        421,
        'wrong-address',
        'This works only at 127.0.0.1 or localhost. Open the demo there.',
      );
    // A recovery code must bring a split key back at any address.
    const folder = join(root, name, name === 'threshold' ? '' : address.host.replace(':', '-'));
    const section =
      opened.get(folder) ??
      openSection(name, createApi, { folder, address, signal }).catch((error) => {
        opened.delete(folder);
        console.error(error);
        throw new Refusal(503, 'no-data', 'The server cannot open its data folder. Its log says why.');
      });
    opened.set(folder, section);
    return section;
  }

  const app = createJsonApp().use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }));
  for (const [name, createApi] of Object.entries(sections)) {
    // Privacy Pass looks for an issuer's directory at the root.
    for (const path of [`/api/${name}/*`, ...(name === 'wallet' ? ['/.well-known/*'] : [])])
      app.all(path, async (c) =>
        (await sectionAt(name, createApi, new URL('/', c.req.url))).fetch(c.req.raw),
      );
  }
  return app.get('*', servePage(page));
}
