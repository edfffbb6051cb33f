import { fileURLToPath } from 'node:url';
import { getMimeType } from 'hono/utils/mime';
import { build } from 'vite';

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Page A built page's files, by URL path. */

/**
 * Builds into memory, so that no request path ever reaches the file system.
 * @param {URL} root The folder that holds `index.html`.
 * @returns {Promise<Page>}
 */
export async function buildPage(root) {
  const result = await build({
    root: fileURLToPath(root),
    configFile: false,
    logLevel: 'warn',
    // The CSP forbids the data: URLs that inlining would make.
    build: { write: false, assetsInlineLimit: 0 },
    worker: { format: 'es' },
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
