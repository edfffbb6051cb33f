/** How browsers and their workers find a `.wasm` file. */

export async function readUrl(url: URL | string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function readPackaged(_name: string, locate: () => URL): Promise<Uint8Array | WebAssembly.Module> {
  return readUrl(locate());
}
