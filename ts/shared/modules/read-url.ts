/** Reads a `.wasm` file. Where there are files, `fetch` may not read them, and a string may be a path. */
export async function readUrl(url: URL | string): Promise<Uint8Array> {
  const address = String(url);
  // An import of it would break browsers, and a conditional one would need an import map, which Workers lack.
  const files = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  if (files && !/^(https?|data|blob):/i.test(address)) {
    return files.readFile(address.startsWith('file:') ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
