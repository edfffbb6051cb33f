/** Keeps what `init()` was given, until a worker needs it. */

import { invalid, isBytes, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
import { loadsOnDemand } from '../shared/modules/scheme-table.ts';

let source: InitOptions['wasm'];

/** A copy that can be posted. A relative URL is the page's, not the worker's. */
function portable(wasm: WasmSource | undefined): WasmSource | undefined {
  if (typeof wasm === 'string' || wasm instanceof URL) {
    const base = globalThis.document?.baseURI ?? globalThis.location?.href;
    return base ? new URL(wasm, base).href : String(wasm);
  }
  if (wasm === undefined || wasm instanceof WebAssembly.Module) return wasm;
  if (isBytes(wasm) || Object.prototype.toString.call(wasm) === '[object ArrayBuffer]')
    return new Uint8Array(wasm as Uint8Array).slice();
  throw invalid('wasm', 'a URL, bytes or a WebAssembly.Module', wasm);
}

/** Says where workers get each module, when they first need it. To use more than one, pass a function. */
export async function init(options: InitOptions = {}): Promise<void> {
  const { wasm } = named('init()', options, ['wasm']);
  source = typeof wasm === 'function' ? wasm : portable(wasm);
}

export async function wasmSource(name: string): Promise<WasmSource | undefined> {
  try {
    if (typeof source === 'function') return portable(await source(name));
    return loadsOnDemand(name) ? undefined : source;
  } catch (cause) {
    if (cause instanceof PqveilError) throw cause;
    const message = `Could not load ${name}.wasm: the function given to init() failed with ${cause}.`;
    throw new PqveilError('wasm-load-failed', message, { cause });
  }
}
