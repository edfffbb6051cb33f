// Bundles the package as an application would, and hands it to the tests.
import * as blind from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as oprf from 'pqveil/oprf';
import * as picnic from 'pqveil/picnic';
import * as ring from 'pqveil/ring';
import * as sign from 'pqveil/sign';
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
      if (!(error instanceof blind.PqveilError)) throw error;
      return { code: error.code, message: error.message };
    },
  );
}

const harness = {
  blind,
  kkw,
  mayo,
  oprf,
  picnic,
  ring,
  sign,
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
