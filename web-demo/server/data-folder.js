import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Refusal } from './refusal.js';

/** @typedef {{ folder?: string, signal?: AbortSignal }} DataOptions `signal` closes the files. */

export const DATA =
  process.env.PQVEIL_DEMO_DATA || fileURLToPath(new URL('../../demo-data', import.meta.url));

/**
 * Reads a key, or makes it at the first visit.
 * @template {{ toText(): string }} Key
 * @param {string} path
 * @param {(text: string) => Promise<Key>} parse
 * @param {() => Promise<Key>} generate
 */
export async function keyAt(path, parse, generate) {
  if (existsSync(path)) return parse(await readFile(path, 'utf8'));
  const key = await generate();
  // A crash must not leave half a key.
  await writeFile(`${path}.new`, key.toText(), { mode: 0o600, flush: true });
  await rename(`${path}.new`, path);
  return key;
}

/**
 * Keys, scopes and a browser's wallet all belong to one host and port, which the server learns only from a request.
 * So each address has its own subfolder, which its first request opens.
 * @template {{ close(): Promise<void> }} Data
 * @param {(folder: string, address: URL) => Promise<Data>} openData
 * @param {DataOptions} [options]
 * @returns {(url: string) => Promise<Data>}
 */
export function atEachAddress(openData, { folder = DATA, signal } = {}) {
  /** @type {Map<string, Promise<Data>>} */
  const opened = new Map();

  /** @param {URL} address */
  async function open(address) {
    try {
      const subfolder = join(folder, address.host.replace(':', '-'));
      await mkdir(subfolder, { recursive: true, mode: 0o700 });
      const data = await openData(subfolder, address);
      if (signal?.aborted) await data.close();
      else signal?.addEventListener('abort', () => data.close());
      return data;
    } catch (error) {
      opened.delete(address.host);
      console.error(error);
      throw new Refusal(503, 'no-data', 'The server cannot open its data folder. Its log says why.');
    }
  }

  return (url) => {
    const address = new URL(url);
    if (!['127.0.0.1', 'localhost'].includes(address.hostname))
      throw new Refusal(
        421,
        'wrong-address',
        'This works only at 127.0.0.1 or localhost. Open the demo there.',
      );
    const data = opened.get(address.host) ?? open(address);
    opened.set(address.host, data);
    return data;
  };
}
