import { fileURLToPath } from 'node:url';
import { getMimeType } from 'hono/utils/mime';
import { build } from 'vite';

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Page A built page's files, by URL path. */

/**
 * Builds into memory, so that no request path ever reaches the file system.
 * @param {URL} [root] The folder that holds `index.html`, for a page other than the demo's.
 * @returns {Promise<Page>}
 */
export async function buildPage(root) {
  const result = await build({
    configFile: fileURLToPath(new URL('../vite.config.ts', import.meta.url)),
    ...(root && { root: fileURLToPath(root) }),
    logLevel: 'warn',
    build: { write: false },
  });
  const { output } = /** @type {import('vite').Rollup.RollupOutput} */ (result);
  return new Map(
    output.map((file) => [`/${file.fileName}`, Buffer.from(file.type === 'chunk' ? file.code : file.source)]),
  );
}

/**
 * @param {Page} page
 * @returns {import('hono').Handler}
 */
export function servePage(page) {
  return (c) => {
    const path = c.req.path === '/' ? '/index.html' : c.req.path;
    const file = page.get(path);
    if (!file) return c.notFound();
    return c.body(file, 200, { 'Content-Type': getMimeType(path) ?? 'application/octet-stream' });
  };
}
