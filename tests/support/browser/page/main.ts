// Bundles the package as an application would, and hands it to the tests.
import { PqveilError } from 'pqveil/blind';
import exportedWasmUrl from 'pqveil/wasm/blind.wasm?url';
import { roundTrip } from './round-trip.js';

/** Without `wasm`, the Worker finds the module by itself. */
function roundTripInWorker(wasm?: WebAssembly.Module): Promise<unknown> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage({ wasm });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

/** Errors lose their class and code on the way to Node, so this reports them as data. */
function failureOf(work: Promise<unknown>) {
  return work.then(
    () => undefined,
    (error) => {
      if (!(error instanceof PqveilError)) throw error;
      return { code: error.code, message: error.message };
    },
  );
}

/** Each interop.page.ts exports its subpath, and declares it in `Subpaths`. */
const subpaths: Subpaths = Object.assign(
  {},
  ...Object.values(import.meta.glob('../../../**/interop.page.ts', { eager: true })),
);

const harness = {
  ...subpaths,
  exportedWasmUrl,
  roundTrip,
  roundTripInWorker,
  failureOf,
};
window.harness = harness;

declare global {
  interface Window {
    harness: typeof harness;
  }
}
