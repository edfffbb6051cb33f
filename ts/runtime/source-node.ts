/** How Node finds a `.wasm` file. Its `fetch` does not read files, and a string may be a path. */
import { readFile } from 'node:fs/promises';
import { readUrl as fetchUrl } from './source-web.ts';

export function readUrl(url: URL | string): Promise<Uint8Array> {
  if (/^(https?|data|blob):/i.test(String(url))) return fetchUrl(url);
  return readFile(String(url).startsWith('file:') ? new URL(url) : url);
}

export function readPackaged(_name: string, locate: () => URL): Promise<Uint8Array | WebAssembly.Module> {
  return readUrl(locate());
}
