/** Says why a module did not load. Engines word their own errors differently, so these try small modules. */
import { PqveilError } from '../checks/error.ts';

const EMPTY_MODULE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** A type section with one function type, which returns a `v128`. */
const SIMD_TYPE_SECTION = [1, 5, 1, 0x60, 0, 1, 0x7b];

function loadFailed(name: string, problem: string, options?: ErrorOptions): PqveilError {
  const remedy = `Serve pqveil/wasm/${name}.wasm as it is, or have init({ wasm: (name) => … }) find it.`;
  return new PqveilError('wasm-load-failed', `Could not load ${name}.wasm: ${problem}. ${remedy}`, options);
}

export function checkIsWasm(name: string, bytes: Uint8Array): void {
  if (EMPTY_MODULE.every((byte, index) => bytes[index] === byte)) return;
  const isHtml = new TextDecoder().decode(bytes.subarray(0, 256)).trimStart().startsWith('<');
  throw loadFailed(name, isHtml ? 'the server answered with an HTML page' : 'the file is not WebAssembly');
}

/** The glue keeps the first module that it is given, even a wrong one. */
export function checkExports(name: string, module: WebAssembly.Module, glue: object): void {
  const present = ['initSync', ...WebAssembly.Module.exports(module).map((each) => each.name)];
  if (Object.keys(glue).every((needed) => present.includes(needed))) return;
  throw loadFailed(name, 'the file is another module, or is from another release');
}

export async function explainFailure(name: string, cause: unknown): Promise<PqveilError> {
  const simdModule = Uint8Array.of(...EMPTY_MODULE, ...SIMD_TYPE_SECTION);
  if (!globalThis.WebAssembly?.validate(simdModule)) {
    const message =
      'This runtime has no WebAssembly with SIMD. Use Chrome 115, Firefox 92, Safari 16.4, Node 20.19 or newer, ' +
      'with WebAssembly switched on.';
    return new PqveilError('wasm-unsupported', message, { cause });
  }
  try {
    await WebAssembly.compile(simdModule);
  } catch {
    const message =
      "A Content Security Policy (CSP) or the host forbids compiling WebAssembly. Add 'wasm-unsafe-eval' to " +
      'script-src, or have init({ wasm: (name) => … }) give compiled modules.';
    return new PqveilError('wasm-blocked', message, { cause });
  }
  try {
    new WebAssembly.Memory({ initial: 1 });
  } catch {
    const message =
      `Could not load ${name}.wasm: there is no room for its memory, for which the engine reserves about 10 GB of ` +
      'address space. Raise the limit (ulimit -v, or LimitAS in systemd), or run Node with ' +
      'NODE_OPTIONS=--disable-wasm-trap-handler. In a browser, close other tabs.';
    return new PqveilError('wasm-load-failed', message, { cause });
  }
  return loadFailed(name, cause instanceof Error ? cause.message : String(cause), { cause });
}
