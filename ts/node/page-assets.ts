/** Serves the service worker, for a site that has no bundler. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { PAGE_SETTINGS, type PageSettings, readSettings } from '../pages/options.ts';
import { readSchedule, type Schedule, type ScheduledPublicKey } from '../privacy-pass/rotation.ts';
import { named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Handler } from '../shared/http/http.ts';
import { errorResponse, isPlainPath } from '../shared/http/server.ts';
import { BLIND_MODULES } from '../shared/modules/scheme-table.ts';

/** What `createPageAssets()` takes. */
export interface PageAssetsOptions extends PageSettings {
  /** The origin's own keys. The worker uses no others, and follows their rotation. */
  keys: Schedule<ScheduledPublicKey>;
  /** Where the handler is mounted. The default is `/pqveil`. */
  base?: string | undefined;
}

interface Asset {
  body: Uint8Array<ArrayBuffer>;
  type: string;
  etag: string;
}

function assetOf(content: string | Uint8Array, type: string): Asset {
  const body = new Uint8Array(Buffer.from(content));
  return { body, type, etag: `"${createHash('sha256').update(body).digest('base64url')}"` };
}

/** A handler for `page.js`, which installs the worker, and for all that it loads. Mount it where no token is needed. */
export function createPageAssets(options: PageAssetsOptions): Handler {
  const settings = readSettings(named('createPageAssets()', options, [...PAGE_SETTINGS, 'keys', 'base']));
  const { base = '/pqveil' } = options;
  if (!isPlainPath(string('base', base)) || base.endsWith('/'))
    throw new PqveilError(
      'invalid-argument',
      'base must be a path like "/pqveil", with no slash at its end.',
    );
  const schedule = readSchedule(options.keys, 'publicKey', ({ publicKey }) => publicKey);

  const read = (path: string) => readFile(new URL(path, import.meta.url));
  const script = (name: string, given: object) => async () =>
    assetOf(
      `{const SETTINGS = ${JSON.stringify(given)};\n${await read(`../pages/served/${name}`)}\n}`,
      'text/javascript; charset=utf-8',
    );
  const makers = new Map([
    ['page.js', script('page.js', { base })],
    ['worker.js', script('worker.js', { ...settings, freePaths: [...settings.freePaths, base] })],
  ]);
  for (const { module } of BLIND_MODULES) {
    const name = `${module}_bg.wasm`;
    makers.set(`wasm/${name}`, async () => assetOf(await read(`../../wasm/${name}`), 'application/wasm'));
  }
  const made = new Map<string, Asset | undefined>();

  async function find(name: string): Promise<Asset | undefined> {
    if (name === 'keys.json')
      return assetOf(
        JSON.stringify((await schedule()).map(({ publicKey }) => publicKey.toText())),
        'application/json',
      );
    if (makers.has(name) && !made.has(name)) made.set(name, await makers.get(name)?.());
    return made.get(name);
  }

  return async ({ method, url, headers }) => {
    const { pathname } = new URL(url);
    const asset = pathname.startsWith(`${base}/`) && (await find(pathname.slice(base.length + 1)));
    if (!asset) return errorResponse(new PqveilError('not-found', 'There is no such file.'), 404);
    if (method !== 'GET' && method !== 'HEAD')
      return errorResponse(new PqveilError('http-error', 'Use GET.'), 405, { allow: 'GET, HEAD' });
    const isCurrent = headers.get('if-none-match')?.includes(asset.etag);
    return new Response(isCurrent || method === 'HEAD' ? null : asset.body, {
      status: isCurrent ? 304 : 200,
      headers: {
        'content-type': asset.type,
        'cache-control': 'no-cache',
        etag: asset.etag,
        'x-content-type-options': 'nosniff',
        'service-worker-allowed': '/',
      },
    });
  };
}
