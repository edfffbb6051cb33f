/** How Node finds a `.wasm` file. Its `fetch` does not read files. */
import { readFile } from 'node:fs/promises';
import { readUrl as fetchUrl } from './source-web.ts';

export function readUrl(url: URL | string): Promise<Uint8Array> {
  return String(url).startsWith('file:') ? readFile(new URL(url)) : fetchUrl(url);
}

export function readPackaged(_name: string, locate: () => URL): Promise<Uint8Array | WebAssembly.Module> {
  return readUrl(locate());
}
