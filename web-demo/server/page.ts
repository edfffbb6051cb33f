import { fileURLToPath } from 'node:url';
import type { Handler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { build, type Rollup } from 'vite';

/** A built page's files, by URL path. */
export type Page = Map<string, Uint8Array<ArrayBuffer>>;

/**
 * Builds into memory, so that no request path ever reaches the file system.
 * @param root The folder that holds `index.html`, for a page other than the demo's.
 */
export async function buildPage(root?: URL): Promise<Page> {
  const result = await build({
    configFile: fileURLToPath(new URL('../vite.config.ts', import.meta.url)),
    ...(root && { root: fileURLToPath(root) }),
    logLevel: 'warn',
    build: { write: false },
  });
  const { output } = result as Rollup.RollupOutput;
  return new Map(
    output.map((file) => [`/${file.fileName}`, Buffer.from(file.type === 'chunk' ? file.code : file.source)]),
  );
}

export function servePage(page: Page): Handler {
  return (c) => {
    const path = c.req.path === '/' ? '/index.html' : c.req.path;
    const file = page.get(path);
    if (!file) return c.notFound();
    return c.body(file, 200, { 'Content-Type': getMimeType(path) ?? 'application/octet-stream' });
  };
}
